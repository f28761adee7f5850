import { taskActions } from '../actions/task.js';
import { now } from '../format.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { badge, errorLine, number, rowActions, table, tabs, taskLink, time, twoLines, typeLink } from '../widgets.js';
import { blockBadge, groupColumn } from './group.js';
import { payloadPreview } from './payload.js';
import { workerLink } from './worker.js';

export const STATES = ['waiting', 'running', 'completed'];

/** The tabs of one type: its tasks by state, and its groups if it has any. */
export function taskTabs(type, counts, current) {
  const tab = (name, label, address, total) => ({ label, address, total, current: name === current });
  return tabs([
    ...STATES.map((state) => tab(state, t(`state.${state}`), href('tasks', { type, state }), counts[state])),
    tab('dead', t('state.dead'), href('dead', { type }), counts.dead),
    counts.groups && tab('groups', t('nav.groups'), href('groups', { type }), counts.groups.count),
  ].filter(Boolean));
}

/** Marks a running task whose worker has stopped renewing its lease. */
export const leaseBadge = ({ leaseEndsAt }) => Date.parse(leaseEndsAt) < now() && badge('bad', t('tasks.leaseExpired'));

export function tasksTable(tasks, state, { withGroup, withType }) {
  const lead = (task) => twoLines(
    [taskLink(task), task.cancelled && badge('neutral', t('state.cancelled')), leaseBadge(task)],
    errorLine(task.error));
  return table([
    [t('column.id'), lead, 'lead'],
    withType && [t('column.type'), (task) => typeLink(task.type)],
    withGroup && groupColumn(tasks),
    tasks.some((task) => task.priority) && [t('column.priority'), (task) => number(task.priority ?? 0), 'number'],
    state === 'waiting' && [t('column.nextRun'), (task) => time(task.nextRunAt)],
    tasks.some((task) => task.blockedBy) && [t('column.blockedBy'), (task) => blockBadge(task.blockedBy)],
    state === 'running' && [t('column.started'), (task) => time(task.startedAt)],
    state === 'completed' && [t('column.ended'), (task) => time(task.endedAt)],
    [t('column.attempts'), (task) => number(task.attempts), 'number'],
    state === 'running' && !withType && [t('column.worker'), (task) => workerLink(task.worker), 'wide'],
    state !== 'completed' && [t('column.payload'), (task) => payloadPreview(task.payload), 'fill'],
    ['', (task) => rowActions(taskActions(task)), 'end'],
  ], tasks, ({ type, group, id }) => (group == null && !withType ? id : JSON.stringify([type, group, id])));
}
