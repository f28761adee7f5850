import { cancelBatchAction } from '../actions/batch.js';
import { deadActions } from '../actions/dead.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { count } from '../format.js';
import { t } from '../i18n.js';
import { awaitedTypes, batchBadge, progress } from '../parts/batch.js';
import { groupColumn } from '../parts/group.js';
import { href } from '../router.js';
import {
  actionButtons, badge, banner, card, errorLine, facts, fullTime, heading, number, pager, rowActions, table, taskLink, time, typeLink,
} from '../widgets.js';

const STEP_TONES = { unfinished: 'accent', id_taken: 'bad' };

export default ({ id, cursor }) => ({
  section: 'batches',
  async load() {
    const batch = await get('batches/find', { id });
    // While a partition does not answer, neither would the list of the dead.
    const listsDead = batch.counts.dead > 0 && batch.countsAreCurrent;
    return { batch, dead: listsDead && await get('batches/dead', { id, cursor }) };
  },
  render: ({ batch, dead }, types) => [
    heading({
      trail: [[t('nav.batches'), href('batches')]],
      title: h('code', id),
      badges: batchBadge(batch),
      actions: actionButtons([cancelBatchAction(batch)]),
    }),
    notices(batch),
    h('.columns',
      card(t('batch.progressTitle'), null, standing(batch, types)),
      card(t('task.details'), null, times(batch))),
    batch.counts.total > 0 && card(t('batch.members'), null, membersTable(batch)),
    dead && card(t('batch.deadMembers'), null,
      dead.items.length ? deadTable(dead.items) : h('p.note', t('batch.deadNotKept')),
      pager('batch', { id, cursor }, dead.next)),
  ],
});

function notices({ state, sealedAt, countsAreCurrent, awaitsReplays }) {
  return [
    !countsAreCurrent && banner('warn', t('batch.staleTitle'), t('batch.staleHint')),
    state === 'open' && banner('warn', t('batch.openTitle'), t('batch.openHint')),
    state === 'failed' && !sealedAt && banner('bad', t('batch.cutOffTitle'), t('batch.cutOffHint')),
    awaitsReplays && banner('warn', t('batch.replaysTitle'), t('batch.replaysHint')),
  ];
}

function finalStep(step) {
  if (!step) return null;
  const isTask = !['pending', 'unused'].includes(step.state);
  return h('.inline.wrap', typeLink(step.type), isTask && taskLink(step), badge(STEP_TONES[step.state] ?? 'neutral', t(`step.${step.state}`)));
}

function standing(batch, types) {
  return facts([
    [t('batch.members'), progress(batch.counts)],
    [t('batch.waitsFor'), batch.waitsForTypes.length > 0 && awaitedTypes(batch, types)],
    [t('batch.then'), finalStep(batch.then)],
    [t('batch.orElse'), finalStep(batch.orElse)],
  ]);
}

function times({ createdAt, sealedAt, deadline, endedAt, keptUntil }) {
  return facts([
    [t('batch.created'), fullTime(createdAt)],
    [t('batch.sealed'), fullTime(sealedAt)],
    [t('batch.deadline'), fullTime(deadline)],
    [t('column.ended'), fullTime(endedAt)],
    [t('batch.keptUntil'), fullTime(keptUntil)],
  ]);
}

function membersTable({ byType }) {
  return table([
    [t('column.type'), ([type]) => typeLink(type), 'lead'],
    [t('batch.total'), ([, { total }]) => count(total), 'number'],
    [t('batches.unfinished'), ([, { unfinished }]) => number(unfinished), 'number'],
    [t('state.completed'), ([, { completed }]) => number(completed), 'number'],
    [t('state.dead'), ([, { dead }]) => number(dead, null, 'bad'), 'number'],
    [t('state.cancelled'), ([, { cancelled }]) => number(cancelled), 'number'],
  ], Object.entries(byType), ([type]) => type);
}

function deadTable(tasks) {
  return table([
    [t('column.id'), taskLink, 'lead'],
    [t('column.type'), (task) => typeLink(task.type)],
    groupColumn(tasks),
    [t('column.error'), (task) => errorLine(task.error), 'fill'],
    [t('column.died'), (task) => time(task.endedAt)],
    ['', (task) => rowActions(deadActions(task.type, [task])), 'end'],
  ], tasks, ({ type, deadKey }) => JSON.stringify([type, deadKey]));
}
