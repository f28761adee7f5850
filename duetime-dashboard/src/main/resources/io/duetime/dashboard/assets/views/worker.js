import { get } from '../api.js';
import { h } from '../dom.js';
import { count, duration } from '../format.js';
import { t } from '../i18n.js';
import { tasksTable } from '../parts/tasks.js';
import { slotBars, workerBadge } from '../parts/worker.js';
import { href } from '../router.js';
import { banner, card, facts, fullTime, heading, muted, sum, taskLink, typeLink } from '../widgets.js';

const NOT_THE_APPLICATIONS = /^java\.base|io\.duetime\.internal\./;

export default ({ id }) => ({
  section: 'workers',
  load: () => get('workers/find', { id }),
  render: ({ worker, tasks, complete }) => [
    heading({ trail: [[t('nav.workers'), href('workers')]], title: h('code', id), badges: worker && workerBadge(worker) }),
    worker ? details(worker) : banner('warn', t('workers.unknown'), t('workers.unknownHint')),
    card(t('workers.tasks'), null,
      !complete && h('p.note', t('workers.incomplete')),
      tasks.length > 0 && tasksTable(tasks, 'running', { withGroup: true, withType: true }),
      tasks.length === 0 && complete && h('p.note', t('workers.noTasks'))),
  ],
});

function details(worker) {
  const unnamed = sum(worker.types, 'stuck') - worker.stuckRuns.length;
  return [
    worker.lost && banner('bad', t('workers.lostBanner'), t('workers.lostBannerHint')),
    h('.columns', card(t('task.details'), null, summary(worker)), card(t('workers.slots'), null, slotBars(worker))),
    worker.stuckRuns.map(stuckCard),
    unnamed > 0 && banner('warn', t('health.stuck'), t('workers.unnamedStuck', { n: count(unnamed) })),
  ];
}

function summary({ host, processId, version, startedAt, seenAt }) {
  return facts([
    [t('workers.host'), host ?? muted(t('workers.oldRelease'))],
    [t('workers.processId'), processId],
    [t('workers.version'), version],
    [t('column.started'), fullTime(startedAt)],
    [t('workers.seen'), fullTime(seenAt)],
  ]);
}

function stuckCard(run) {
  return card(h('span.stuck', h('span.bad', t('health.stuck')), typeLink(run.type), taskLink(run)),
    muted(t('workers.runsFor', { span: duration(run.runTimeMillis) })),
    h('pre', { tabindex: 0 }, run.stack.map((frame) => h(NOT_THE_APPLICATIONS.test(frame) ? 'span.muted' : 'span', `${frame}\n`))));
}
