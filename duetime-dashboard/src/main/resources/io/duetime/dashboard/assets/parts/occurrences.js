import { h } from '../dom.js';
import { count, duration } from '../format.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { card, errorLine, muted, NONE, table, time } from '../widgets.js';
import { payloadPreview } from './payload.js';
import { eventBadge } from './timeline.js';

export function occurrencesCard({ kept, items }) {
  const content = items.length ? list(items) : h('p.note', kept ? t('occurrences.none') : t('occurrences.off'));
  return card(t('occurrences.title'), null, content);
}

function list(occurrences) {
  const link = ({ type, group, id }) => h('a.id', { href: href('task', { type, group, id }) }, `#${id.split('-').pop()}`);
  const ofRun = (cell) => ({ latest }) => (latest?.run && cell(latest.run)) ?? muted(NONE);
  return table([
    [t('occurrences.number'), link],
    [t('column.outcome'), ({ latest }) => (latest ? eventBadge(latest) : muted(t('occurrences.unknown')))],
    [t('audit.time'), ({ latest }) => time(latest?.at)],
    [t('column.runTime'), ofRun(({ runTimeMillis }) => (runTimeMillis == null ? null : duration(runTimeMillis))), 'number'],
    [t('column.attempts'), ofRun(({ attempt }) => count(attempt)), 'number'],
    [t('occurrences.result'), ({ latest }) => errorLine(latest?.error) || (latest?.run?.result && payloadPreview(latest.run.result)), 'fill'],
  ], occurrences, ({ id }) => id);
}
