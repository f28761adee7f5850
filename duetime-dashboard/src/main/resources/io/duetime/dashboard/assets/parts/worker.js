import { h } from '../dom.js';
import { count, duration } from '../format.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { badge, muted, sum, taskLink, typeLink } from '../widgets.js';

export const workerLink = (id) => id && h('a.id', { href: href('worker', { id }) }, id);

export function workerBadge({ lost, types }) {
  const stuck = sum(types, 'stuck');
  if (lost) return badge('bad', t('workers.lost'));
  return stuck ? badge('bad', t('workers.stuck', { n: count(stuck) })) : badge('good', t('workers.alive'));
}

export function slotBars({ types, lost }) {
  if (types.length === 0) return h('.slots', muted(t('workers.noSlots')));
  return h('.slots', types.map(({ type, slots, running, stuck }) => [
    typeLink(type),
    h(`progress.${lost ? 'neutral' : stuck ? 'bad' : 'accent'}`, { max: slots, value: running, 'aria-label': type }),
    h('span', count(running), muted(` / ${count(slots)}`)),
  ]));
}

/** A line for each stuck handler of a worker, or of one of its types, that leads to its task and to its stack. */
export function stuckLines({ id, stuckRuns }, type) {
  return stuckRuns.filter((run) => type == null || run.type === type).map((run) => h('span.stuck',
    taskLink(run),
    muted(t('workers.runsFor', { span: duration(run.runTimeMillis) })),
    h('a.accent', { href: href('worker', { id }) }, t('workers.stack'))));
}
