import { limitActions } from '../actions/limits.js';
import { pauseAction } from '../actions/type.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { count } from '../format.js';
import { t } from '../i18n.js';
import { activityLoader, charts, tiles } from '../parts/activity.js';
import { healthBadge, troubleBanner } from '../parts/health.js';
import { limitFacts } from '../parts/limits.js';
import { stuckLines } from '../parts/worker.js';
import { href } from '../router.js';
import { actionButtons, card, emptyState, facts, fullTime, heading, number } from '../widgets.js';

export default ({ type: name }) => {
  const loadActivity = activityLoader(name);
  return {
    section: 'overview',
    async load({ items: types }) {
      const hasStuck = types.some((type) => type.name === name && type.stuck > 0);
      return { activity: await loadActivity(), workers: hasStuck ? (await get('workers')).items : [] };
    },
    render({ activity, workers }, { items: types, unreadable }) {
      const type = types.find((candidate) => candidate.name === name);
      if (!type) return emptyState('alert', unreadable.includes(name) ? t('error.type') : t('error.notFound'));
      return [
        heading({
          trail: [[t('nav.overview'), href('overview')]],
          title: name,
          badges: healthBadge(type),
          actions: actionButtons([...limitActions(type.limits, name), pauseAction(type)]),
        }),
        troubleBanner(type, workers.flatMap((worker) => stuckLines(worker, name))),
        tiles([type], activity, { type: name }),
        charts(activity),
        h('.columns',
          card(t('type.setUp'), null, setUp(type)),
          card(t('type.totals'), null, totals(type)),
          type.groups && card(t('nav.groups'), null, groups(type)),
          type.dueByPriority && card(t('type.dueByPriority'), null, priorities(type)),
          type.relay && card(t('type.relay'), null, relay(type.relay)),
          type.deadHandler && card(t('type.deadHandler'), null, deadHandler(type))),
      ];
    },
  };
};

function setUp({ name, limits, workers, partitions, schedules }) {
  return facts([
    ...limitFacts(limits),
    [t('nav.workers'), number(workers, href('workers'), 'accent')],
    [t('nav.schedules'), number(schedules, href('schedules', { type: name }), 'accent')],
    [t('type.partitions'), count(partitions)],
  ]);
}

function groups({ name, groups: { order, count: inUse, paused, pausedByDeath } }) {
  const address = href('groups', { type: name });
  return facts([
    [t('group.order'), h('a.accent', { href: address }, t(`order.${order}`))],
    [t('group.inUse'), number(inUse, address, 'accent')],
    [t('block.paused'), number(paused, address, 'warn')],
    [t('block.paused_by_death'), order === 'ordered' && number(pausedByDeath, address, 'bad')],
  ]);
}

/** Highest first, as they run. The tasks of priority 0 are what the others leave of the due ones. */
function priorities({ due, dueByPriority }) {
  const raised = Object.entries(dueByPriority).filter(([, total]) => total > 0).reverse();
  const rest = raised.reduce((left, [, total]) => left - total, due);
  return facts([...raised, [0, rest]].map(([priority, total]) => [t('type.priority', { priority }), number(total)]));
}

function relay({ waiting, oldestPostedAt }) {
  return facts([[t('relay.waiting'), number(waiting)], [t('relay.oldest'), fullTime(oldestPostedAt)]]);
}

function deadHandler({ name, deadHandler: { pending, told, givenUp, missed, nextRetryAt } }) {
  return facts([
    [t('deadHandler.pending'), number(pending, href('dead', { type: name }), 'warn')],
    [t('deadHandler.nextRetry'), fullTime(nextRetryAt)],
    [t('deadHandler.told'), number(told)],
    [t('deadHandler.givenUp'), number(givenUp, null, 'bad')],
    [t('deadHandler.missed'), number(missed, null, 'warn')],
  ]);
}

const totals = (type) => facts(Object.entries(type.totals).map(([name, value]) => [t(`total.${name}`), number(value)]));
