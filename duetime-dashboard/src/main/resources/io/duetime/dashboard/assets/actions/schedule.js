import { post } from '../api.js';
import { ask, perform, toast } from '../dialog.js';
import { t } from '../i18n.js';
import { inGroup } from '../parts/group.js';
import { go } from '../router.js';
import { editScheduleAction } from './putSchedule.js';

export function scheduleActions(schedule) {
  const { type, group, name, state } = schedule;
  const subject = inGroup(name, group);
  const change = (action, message) => () => perform(async () => {
    const after = await post(`schedules/${action}`, { type, group, name });
    if (after.state === 'ended') toast('warn', t('schedule.hasEnded'), subject);
    else toast('good', message, subject);
  }, subject);
  return [
    state === 'paused' && { symbol: 'play', label: t('action.resume'), onclick: change('resume', t('done.resumed')) },
    !['paused', 'ended'].includes(state) && { symbol: 'pause', label: t('action.pause'), onclick: change('pause', t('done.paused')) },
    { symbol: 'bolt', label: t('action.trigger'), onclick: () => trigger(schedule, subject) },
    editScheduleAction(schedule),
  ].filter(Boolean);
}

function trigger({ type, group, name, heldBy, unfinishedId, recurrence }, subject) {
  const waits = ['type_paused', 'no_worker'].includes(heldBy) && t(`triggerWaits.${heldBy}`);
  const follows = unfinishedId && recurrence?.overlap !== 'allow';
  ask({
    title: t('trigger.title'),
    subject,
    text: waits || (follows ? t('trigger.follows') : t('trigger.hint')),
    confirm: t('action.trigger'),
    action: async () => {
      const { outcome } = await post('schedules/trigger', { type, group, name });
      toast(waits ? 'warn' : 'good', waits || t(`done.${outcome}`), subject);
    },
  });
}

export function removeAction({ type, group, name, declared }) {
  const subject = inGroup(name, group);
  const onclick = () => ask({
    title: t('remove.title'),
    subject,
    text: declared ? t('remove.declared') : t('delete.hint'),
    confirm: t('action.remove'),
    danger: true,
    action: async () => {
      await post('schedules/remove', { type, group, name });
      toast('good', t('done.removed'), subject);
      go('schedules');
    },
  });
  return { symbol: 'delete', label: t('action.remove'), kind: 'danger', onclick };
}
