import { copyTaskAction } from '../actions/compose.js';
import { deadActions } from '../actions/dead.js';
import { eraseHistoryAction } from '../actions/history.js';
import { taskActions } from '../actions/task.js';
import { find, get } from '../api.js';
import { h } from '../dom.js';
import { count, SECOND } from '../format.js';
import { t } from '../i18n.js';
import { batchLink } from '../parts/batch.js';
import { errorWithCause } from '../parts/dead.js';
import { blockBadge, groupLink } from '../parts/group.js';
import { payloadCard } from '../parts/payload.js';
import { rarely } from '../parts/rarely.js';
import { reachCard } from '../parts/reach.js';
import { runsTable } from '../parts/runs.js';
import { leaseBadge } from '../parts/tasks.js';
import { eventBadge, timeline } from '../parts/timeline.js';
import { workerLink } from '../parts/worker.js';
import { go, href } from '../router.js';
import {
  actionButtons, badge, card, emptyState, facts, fullTime, heading, scheduleLink, stateBadge, table, taskLink, time, typeLink,
} from '../widgets.js';

const SEARCH_PAUSE_MILLIS = 30 * SECOND;

export default ({ type, group, id, key }) => {
  const search = rarely(() => get('search', { type, group, id }), () => SEARCH_PAUSE_MILLIS);
  return {
    section: key ? 'dead' : 'tasks',
    async load() {
      // Once a dead task is replayed, it is found by its id again.
      const task = (key && await find('dead/find', { type, key })) ?? await find('tasks/find', { type, group, id });
      const history = await get('tasks/history', { type, group, id });
      const runs = history.events.length ? [] : (await get('runs', { type })).items.filter((run) => run.id === id && run.group === group);
      return { task, history, runs, found: task ? null : await search() };
    },
    render({ task, history, runs, found }) {
      const list = task?.state === 'dead' ? 'dead' : 'tasks';
      const deaths = found?.items.find((match) => match.group === group)?.deaths ?? [];
      const hasTraces = history.events.length + runs.length + deaths.length > 0;
      return [
        heading({
          trail: [[t(`nav.${list}`), href(list)], [type, href(list, { type })]],
          title: h('code', id),
          hint: !task && hasTraces && t('task.ended'),
          badges: task ? badges(task) : history.events.slice(-1).map(eventBadge),
          actions: task && actionButtons(actions(task)),
        }),
        task ? details(task) : !hasTraces && card(null, null, emptyState('search', t('task.gone'), t('task.goneHint'))),
        deaths.length > 0 && card(t('task.otherDeaths'), null, deathsTable(deaths)),
        (task || history.events.length > 0) && timelineCard(history),
        runs.length > 0 && card(t('runs.title'), null, runsTable(runs, { withTask: false })),
        found && history.events.length === 0 && reachCard(found, id),
      ];
    },
  };
};

function badges(task) {
  return [stateBadge(task.state), leaseBadge(task), blockBadge(task.blockedBy), task.cancelled && badge('neutral', t('state.cancelled'))];
}

function timelineCard(history) {
  if (history.events.length === 0) return card(t('timeline.title'), null, h('p.note', history.kept ? t('timeline.empty') : t('timeline.off')));
  return card(t('timeline.title'), actionButtons([eraseHistoryAction(history)]), timeline(history));
}

function deathsTable(deaths) {
  return table([
    [t('column.id'), taskLink, 'lead'],
    [t('column.error'), (death) => errorWithCause(death.error), 'fill'],
    [t('column.died'), (death) => time(death.endedAt)],
  ], deaths, (death) => death.deadKey);
}

function actions(task) {
  if (task.state !== 'dead') return taskActions(task);
  const [replay, remove] = deadActions(task.type, [task], (totals) => totals.has('deleted') && go('dead', { type: task.type }));
  return [replay, copyTaskAction(task), remove];
}

function details(task) {
  const headers = Object.entries(task.headers).map(([name, value]) => [name, h('code', value)]);
  return [
    h('.columns', card(t('task.details'), null, summary(task)), payloadCard(task.payload)),
    task.error && card(t('task.error'), null, stackTrace(task.error)),
    headers.length > 0 && card(t('task.headers'), null, facts(headers)),
  ];
}

function summary(task) {
  return facts([
    [t('column.type'), typeLink(task.type)],
    [t('column.group'), groupLink(task)],
    [t('column.priority'), task.priority],
    [t('column.reason'), task.deadReason && t(`reason.${task.deadReason}`)],
    [t('column.attempts'), count(task.attempts)],
    [t('task.lostWorkers'), task.lostWorkers > 0 && count(task.lostWorkers)],
    [t('task.dueAt'), fullTime(task.dueAt)],
    [t('column.nextRun'), fullTime(task.nextRunAt)],
    [t('column.started'), fullTime(task.startedAt)],
    [t('column.ended'), fullTime(task.endedAt)],
    [t('task.expires'), fullTime(task.expiresAt)],
    [t('task.successor'), fullTime(task.successorDueAt)],
    [t('column.worker'), workerLink(task.worker)],
    [t('column.batch'), batchLink(task.batch)],
    [t('column.schedule'), task.schedule && scheduleLink({ ...task, name: task.schedule })],
  ]);
}

function stackTrace(text) {
  const isFrame = (line) => /^\s+(at |\.\.\. )/.test(line);
  return h('pre', { tabindex: 0 }, text.split('\n').map((line) => h(isFrame(line) ? 'span.muted' : 'b.bad', `${line}\n`)));
}
