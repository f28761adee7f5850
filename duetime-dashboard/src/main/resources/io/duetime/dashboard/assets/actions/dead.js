import { post } from '../api.js';
import { ask, perform, toast } from '../dialog.js';
import { count } from '../format.js';
import { t } from '../i18n.js';
import { inGroup } from '../parts/group.js';

/** As many as the API takes in one request. */
export const MAX_KEYS = 200;
const MAX_NAMED = 10;

const ticksByType = new Map();

/** Returns a type's ticked tasks by their keys. They outlast a visit to another page. */
export function ticked(type) {
  if (!ticksByType.has(type)) ticksByType.set(type, new Map());
  return ticksByType.get(type);
}

/** Replays or deletes the tasks of these keys, and adds their outcomes to the totals. */
export async function changeDead(action, type, keys, totals) {
  const { items } = await post(`dead/${action}`, { type, keys });
  for (const { key, outcome } of items) {
    totals.set(outcome, (totals.get(outcome) ?? 0) + 1);
    ticked(type).delete(key);
  }
}

export const describeTotal = ([outcome, total]) => t(`doneDead.${outcome}`, { n: count(total) });

export function report(totals, subject) {
  for (const total of totals) toast(['replayed', 'deleted'].includes(total[0]) ? 'good' : 'warn', describeTotal(total), subject);
}

/** Acts on some dead tasks of one type. Afterwards done() gets the count of each outcome. */
export function deadActions(type, tasks, done = () => {}) {
  const names = tasks.slice(0, MAX_NAMED).map(({ id, group }) => inGroup(id, group));
  const subject = names.join(', ') + (tasks.length > MAX_NAMED ? ', …' : '');
  const call = async (action) => {
    // The earliest go first, so that an ordered group's replays begin in order.
    const keys = tasks.toReversed().sort((a, b) => Date.parse(a.endedAt) - Date.parse(b.endedAt)).map((task) => task.deadKey);
    const totals = new Map();
    try {
      while (keys.length) await changeDead(action, type, keys.splice(0, MAX_KEYS), totals);
    } finally {
      report(totals, subject);
    }
    done(totals);
  };
  const remove = () => ask({
    title: tasks.length === 1 ? t('delete.one') : t('delete.many', { n: count(tasks.length) }),
    subject,
    text: t('delete.hint'),
    confirm: t('action.delete'),
    danger: true,
    action: () => call('delete'),
  });
  return [
    { symbol: 'replay', label: t('action.replay'), kind: 'primary', onclick: () => perform(() => call('replay'), subject) },
    { symbol: 'delete', label: t('action.delete'), kind: 'danger', onclick: remove },
  ];
}
