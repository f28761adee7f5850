// Says what a search for an id could not see.
import { h } from '../dom.js';
import { absolute, count, period } from '../format.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { card } from '../widgets.js';

const MAX_NAMED = 8;

function names(types) {
  const more = types.length - MAX_NAMED;
  return types.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` ${t('reach.more', { n: count(more) })}` : '');
}

export function reachCard({ searched, unreadable }, id) {
  const about = (key, applies) => {
    const types = searched.filter(applies).map(({ type }) => type);
    return types.length > 0 && t(key, { types: names(types) });
  };
  const withHistory = Map.groupBy(searched.filter(({ historyMillis }) => historyMillis), ({ historyMillis }) => historyMillis);
  const lines = [
    unreadable.length > 0 && t('reach.unreadable', { types: names(unreadable) }),
    about('reach.noHistory', ({ historyMillis }) => !historyMillis),
    [...withHistory].map(([millis, own]) => t('reach.history', { types: names(own.map(({ type }) => type)), span: period(millis) })),
    searched.filter(({ historyDroppedUntil }) => historyDroppedUntil).slice(0, MAX_NAMED)
      .map(({ type, historyDroppedUntil }) => t('reach.dropped', { type, time: absolute(historyDroppedUntil) })),
    about('reach.groups', ({ groupsLeftOut }) => groupsLeftOut),
    about('reach.dead', ({ deadLeftOut }) => deadLeftOut),
  ];
  return card(t('reach.title'), null, h('ul.limits',
    lines.flat().filter(Boolean).map((line) => h('li', line)),
    h('li', h('a', { href: href('audit', { text: id }) }, t('reach.audit')))));
}
