import { post } from '../api.js';
import { ask, field, perform, toast } from '../dialog.js';
import { h } from '../dom.js';
import { DAY, HOUR, MINUTE, now, period } from '../format.js';
import { t } from '../i18n.js';
import { button } from '../widgets.js';

const PRESETS = [5 * MINUTE, HOUR, 6 * HOUR, DAY];

export function taskActions(task) {
  const movable = task.state === 'waiting' || task.successorDueAt;
  const cancellable = movable || (task.state === 'running' && !task.cancelled);
  return [
    movable && { symbol: 'play', label: t('action.runNow'), onclick: () => perform(() => call('run-now', task)) },
    movable && { symbol: 'clock', label: t('action.reschedule'), onclick: () => reschedule(task) },
    cancellable && { symbol: 'cancel', label: t('action.cancel'), kind: 'danger', onclick: () => cancel(task) },
  ].filter(Boolean);
}

async function call(action, { type, id }, fields) {
  const { outcome } = await post(`tasks/${action}`, { type, id, ...fields });
  if (action === 'run-now' && outcome === 'moved') toast('good', t('done.dueNow'));
  else toast(outcome === 'running' ? 'warn' : 'good', t(`done.${outcome}`));
}

/** Formats a time for a datetime-local input. */
function local(millis) {
  const offset = new Date(millis).getTimezoneOffset() * MINUTE;
  return new Date(millis - offset).toISOString().slice(0, 19);
}

function reschedule(task) {
  const value = local(Date.parse(task.nextRunAt ?? task.successorDueAt));
  const input = h('input', { type: 'datetime-local', name: 'at', step: 1, required: true, value });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const presets = PRESETS.map((delay) => button({
    label: t('time.in', { span: period(delay) }),
    onclick: () => (input.value = local(now() + delay)),
  }));
  ask({
    title: t('action.reschedule'),
    subject: task.id,
    fields: [field(t('reschedule.at', { zone }), input), h('.presets', presets)],
    confirm: t('action.reschedule'),
    action: ({ at }) => call('reschedule', task, { at: new Date(at).toISOString() }),
  });
}

function cancel(task) {
  ask({
    title: t('cancel.title'),
    subject: task.id,
    text: task.state === 'running' ? t('cancel.running') : t('cancel.waiting'),
    confirm: t('action.cancel'),
    danger: true,
    action: () => call('cancel', task),
  });
}
