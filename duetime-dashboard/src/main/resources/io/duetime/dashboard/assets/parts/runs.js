import { count, duration } from '../format.js';
import { t } from '../i18n.js';
import { stateBadge, table, taskLink, time, twoLines, typeLink } from '../widgets.js';
import { groupColumn } from './group.js';
import { workerLink } from './worker.js';

export function runsTable(runs, { withTask }) {
  return table([
    withTask && [t('column.task'), (run) => twoLines(taskLink(run), typeLink(run.type)), 'lead'],
    withTask && groupColumn(runs),
    [t('column.outcome'), (run) => stateBadge(run.outcome)],
    [t('column.attempt'), (run) => count(run.attempt), 'number'],
    [t('chart.lateness'), (run) => duration(run.latenessMillis), 'number'],
    [t('column.runTime'), (run) => duration(run.runTimeMillis), 'number'],
    [t('column.ended'), (run) => time(run.endedAt)],
    [t('column.worker'), (run) => workerLink(run.worker), 'wide'],
  ], runs, (run) => JSON.stringify([run.startedAt, run.group, run.id]));
}
