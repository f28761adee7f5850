// The dead tasks of a type, counted by their kind of error.
import { bulkDeadActions } from '../actions/deadBulk.js';
import { local, zone } from '../actions/time.js';
import { get } from '../api.js';
import { field } from '../dialog.js';
import { h } from '../dom.js';
import { absolute, count, DAY, HOUR, now, period } from '../format.js';
import { t } from '../i18n.js';
import { deadTabs, deadViews, errorWithCause, typeWithMostDead } from '../parts/dead.js';
import { heldIfLarge, heldNotice } from '../parts/rarely.js';
import { go, href } from '../router.js';
import { actionButtons, card, emptyState, heading, muted, number, rowActions, table, taskLink, time } from '../widgets.js';

export default ({ type, from, before }) => {
  const kinds = heldIfLarge(() => get('dead/kinds', { type, from, before }), ({ counted }) => counted);
  const isReversed = Date.parse(before) < Date.parse(from);
  return {
    section: 'dead',
    async load({ items: types }) {
      type ??= typeWithMostDead(types);
      return type && !isReversed ? kinds() : { items: [] };
    },
    render(found, { items: types }) {
      const span = { type, from, before };
      const nothing = from || before
        ? emptyState('search', t('failures.noneInSpan'), isReversed && t('refusal.span_reversed'))
        : emptyState('check', t('empty.dead'), t('emptyHint.dead'));
      return [
        heading({ title: t('dead.title'), hint: t('failures.hint'), actions: type && deadViews('failures', type) }),
        h('.notices', heldNotice(found)),
        card(null, null,
          type && [deadTabs('failures', types, type), spanForm(span)],
          found.items.length ? [toolbar(found, span), list(found.items, span)] : nothing),
      ];
    },
  };
};

function spanForm({ type, from, before }) {
  const input = (name, value) => h('input', { type: 'datetime-local', name, step: 1, value: value && local(Date.parse(value)) });
  const onsubmit = (event) => {
    event.preventDefault();
    const times = [...new FormData(event.target)].map(([name, value]) => [name, value ? new Date(value).toISOString() : null]);
    go('failures', { type, ...Object.fromEntries(times) });
  };
  const latest = (span) => h('button',
    { type: 'button', onclick: () => go('failures', { type, from: new Date(now() - span).toISOString() }) },
    t('failures.latest', { span: period(span) }));
  return h('form.filters', { onsubmit },
    field(t('failures.from', { zone }), input('from', from)),
    field(t('failures.before'), input('before', before)),
    h('button', t('failures.apply')),
    h('.presets', [HOUR, DAY].map(latest), (from || before) && h('a.button.quiet', { href: href('failures', { type }) }, t('failures.anyTime'))));
}

function describe({ type, from, before }, ...more) {
  const bounds = [from && t('failures.since', { time: absolute(from) }), before && t('failures.until', { time: absolute(before) })];
  return [type, ...bounds, ...more].filter(Boolean).join('\n');
}

function toolbar({ items, kinds, counted, complete }, span) {
  const values = { n: count(counted), kinds: count(kinds), shown: count(items.length) };
  const labels = span.from || span.before ? [t('failures.replaySpan'), t('failures.deleteSpan')] : [t('action.replayAll'), t('action.deleteAll')];
  return h('.toolbar',
    muted([t(complete ? 'failures.counted' : 'failures.countedLatest', values), kinds > items.length && [' ', t('failures.commonest', values)]]),
    actionButtons(bulkDeadActions(span, describe(span), labels)));
}

function list(kinds, span) {
  const reason = ({ latest }) => t(`reason.${latest.deadReason}`);
  const actions = (kind) =>
    bulkDeadActions({ ...span, kind: kind.id }, describe(span, kind.pattern || reason(kind)), [t('action.replay'), t('action.delete')]);
  return table([
    [t('column.error'), (kind) => (kind.pattern ? errorWithCause(kind.pattern) : muted(t('failures.noError'))), 'lead.error'],
    [t('failures.tasks'), (kind) => number(kind.count), 'number'],
    [t('column.reason'), reason],
    [t('failures.first'), (kind) => time(kind.firstAt)],
    [t('failures.last'), (kind) => time(kind.latest.endedAt)],
    [t('failures.example'), (kind) => taskLink(kind.latest), 'wide'],
    ['', (kind) => rowActions(actions(kind)), 'end'],
  ], kinds, (kind) => kind.id);
}
