import { get } from '../api.js';
import { h } from '../dom.js';
import { relative } from '../format.js';
import { t } from '../i18n.js';
import { slotBars, stuckLines, workerBadge, workerLink } from '../parts/worker.js';
import { card, emptyState, heading } from '../widgets.js';

export default () => ({
  section: 'workers',
  load: () => get('workers'),
  render: ({ items: live, lost }) => [
    heading({ title: t('nav.workers'), hint: t('workers.hint') }),
    live.length
      ? h('.workers', live.toSorted((a, b) => b.stuckRuns.length - a.stuckRuns.length).map(workerCard))
      : card(null, null, emptyState('workers', t('empty.workers'), t('emptyHint.workers'))),
    lost.length > 0 && [
      h('.subheading', h('h2', t('workers.lostTitle')), h('p.muted', t('workers.lostHint'))),
      h('.workers', lost.map(workerCard)),
    ],
  ],
});

function workerCard(worker) {
  const { id, host, processId, version, startedAt, seenAt } = worker;
  const stuck = stuckLines(worker);
  return card(workerLink(id), workerBadge(worker),
    h('p.subtitle',
      host ? t('workers.process', { host, processId, version }) : t('workers.oldRelease'), h('br'),
      t('workers.times', { started: relative(startedAt), seen: relative(seenAt) })),
    slotBars(worker),
    stuck.length > 0 && h('.card-foot', stuck));
}
