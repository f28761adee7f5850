import { pauseAction } from '../actions/type.js';
import { get, session } from '../api.js';
import { h } from '../dom.js';
import { count, duration, rate } from '../format.js';
import { t } from '../i18n.js';
import { activityLoader, charts, tiles } from '../parts/activity.js';
import { healthBadge, isLate, oldestDue, troubles } from '../parts/health.js';
import { href } from '../router.js';
import { card, emptyState, heading, muted, NONE, number, rowActions, table } from '../widgets.js';

export default () => {
  const loadActivity = activityLoader();
  return {
    section: 'overview',
    load: () => Promise.all([loadActivity(), get('workers')]),
    render: ([activity, { lost }], { items: types, workers, unreadable }) => [
      heading({
        title: t('nav.overview'),
        hint: t('overview.hint', { types: count(types.length + unreadable.length), workers: count(workers) }),
      }),
      types.length === 0 ? card(null, null, noTypes(unreadable)) : [
        troubles(types, lost.length),
        tiles(types, activity, { partial: unreadable.length > 0 }),
        charts(activity),
        card(t('overview.types'), null, typesTable(types)),
      ],
    ],
  };
};

export const noTypes = (unreadable) => (unreadable.length
  ? emptyState('alert', t('empty.noneReadable'))
  : emptyState('overview', t('empty.types'), t('empty.typesHint', { namespace: session.namespace })));

function typesTable(types) {
  const tasks = (type, state) => href('tasks', { type: type.name, state });
  return table([
    [t('column.type'), (type) => h('a.name', { href: href('type', { type: type.name }) }, type.name), 'lead'],
    [t('column.status'), healthBadge],
    [t('chart.throughput'), trend, 'number'],
    [t('state.waiting'), (type) => number(type.waiting, tasks(type, 'waiting')), 'number'],
    [t('column.due'), (type) => number(type.due, tasks(type, 'waiting'), isLate([type]) ? 'warn' : 'plain'), 'number'],
    [t('column.oldestDue'), (type) => (oldestDue([type]) == null ? h('span.zero', NONE) : duration(oldestDue([type]))), 'number'],
    [t('state.running'), (type) => number(type.running, tasks(type, 'running')), 'number'],
    [t('state.dead'), (type) => number(type.dead, href('dead', { type: type.name }), 'bad'), 'number'],
    [t('nav.workers'), (type) => number(type.workers, href('workers')), 'number'],
    ['', (type) => rowActions([pauseAction(type)]), 'end'],
  ], types, (type) => type.name);
}

function trend({ trend: values }) {
  if (values.length === 0) return muted(NONE);
  const top = Math.max(...values) || 1;
  const points = values.map((value, i) => `${(i / Math.max(values.length - 1, 1)) * 80} ${19 - (value / top) * 18}`);
  return h('.trend',
    h('svg', { viewBox: '0 0 80 20', 'aria-hidden': 'true' }, h('path', { d: `M${points.join('L')}` })),
    h('span', rate(values.at(-1))));
}
