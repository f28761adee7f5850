import { post } from '../api.js';
import { ask, Objection, perform, toast } from '../dialog.js';
import { absolute, now } from '../format.js';
import { t } from '../i18n.js';
import { inGroup } from '../parts/group.js';
import { timeField, zone } from './time.js';

const nameOf = ({ id, group }) => inGroup(id, group);

export function taskActions(task) {
  const movable = task.state === 'waiting' || task.successorDueAt;
  const cancellable = movable || (task.state === 'running' && !task.cancelled);
  const runNow = () => perform(() => call('run-now', task, {}, ['good', t('done.dueNow')]), nameOf(task));
  return [
    movable && { symbol: 'play', label: t('action.runNow'), onclick: runNow },
    movable && { symbol: 'clock', label: t('action.reschedule'), onclick: () => reschedule(task) },
    cancellable && { symbol: 'cancel', label: t('action.cancel'), kind: 'danger', onclick: () => cancel(task) },
  ].filter(Boolean);
}

/** Sends the task's version, so that a task which has taken its id since is left alone. */
async function call(action, task, fields, ifMoved) {
  const { type, group, id, version } = task;
  const { outcome } = await post(`tasks/${action}`, { type, group, id, version, ...fields });
  const [tone, text] = (outcome === 'moved' && ifMoved) || [outcome === 'running' ? 'warn' : 'good', t(`done.${outcome}`)];
  toast(tone, text, nameOf(task));
}

/** Returns the warning before, and the word after, a move to a time at which the task will not simply run. */
function surprise({ state, expiresAt }, at) {
  if (state === 'waiting' && at >= Date.parse(expiresAt)) {
    return { before: t('reschedule.expires', { time: absolute(expiresAt) }), after: ['warn', t('done.willExpire')] };
  }
  return at <= now() ? { before: t('reschedule.past'), after: ['warn', t('done.dueNow')] } : {};
}

function reschedule(task) {
  let warnedOf;
  ask({
    title: t('action.reschedule'),
    subject: nameOf(task),
    fields: timeField(t('reschedule.at', { zone }), 'at', task.nextRunAt ?? task.successorDueAt),
    confirm: t('action.reschedule'),
    action: ({ at }) => {
      const { before, after } = surprise(task, Date.parse(at));
      if (before && warnedOf !== at) {
        warnedOf = at;
        throw new Objection(before);
      }
      return call('reschedule', task, { at: new Date(at).toISOString() }, after);
    },
  });
}

/** Returns what the dialog promises, and the fields that hold the server to it. */
function cancelTerms({ state, cancelled, successorDueAt }) {
  if (state === 'waiting') return [t('cancel.waiting'), { onlyWhileWaiting: true }];
  // The version is the run's, and here only its successor is left to cancel.
  if (cancelled) return [t('cancel.successor'), { onlyWhileWaiting: true, version: null }];
  return [successorDueAt ? t('cancel.keepsSuccessor') : t('cancel.running'), {}];
}

function cancel(task) {
  const [text, fields] = cancelTerms(task);
  ask({
    title: t('cancel.title'),
    subject: nameOf(task),
    text,
    confirm: t('action.cancel'),
    danger: true,
    action: () => call('cancel', task, fields),
  });
}
