import { post } from '../api.js';
import { ask, Objection, perform, toast } from '../dialog.js';
import { count, now } from '../format.js';
import { t } from '../i18n.js';
import { timeField, zone } from './time.js';

export function groupPauseAction({ type, name: group, paused, pausedByDeathOf }) {
  const resume = () => call('resume', { type, group }, t('done.resumed'));
  // After a death, resuming lets later tasks overtake the dead one, and so it asks first.
  const skipDead = () => ask({
    title: t('group.skipTitle'), subject: group, text: t('group.skipHint'), confirm: t('action.resume'), action: resume,
  });
  const pause = () => ask({
    title: t('group.pauseTitle'),
    subject: group,
    text: t('group.pauseHint'),
    fields: timeField(t('group.pauseUntil', { zone }), 'until'),
    confirm: t('action.pause'),
    action: ({ until }) => {
      if (until && Date.parse(until) <= now()) throw new Objection(t('group.endIsPast'));
      return call('pause', { type, group, ...(until && { until: new Date(until).toISOString() }) }, t('done.paused'));
    },
  });
  if (!paused) return { symbol: 'pause', label: t('action.pause'), onclick: pause };
  return { symbol: 'play', label: t('action.resume'), onclick: pausedByDeathOf == null ? () => perform(resume, group) : skipDead };
}

export function cancelAllAction({ type, name: group, waiting, running }) {
  const onclick = () => ask({
    title: t('group.cancelTitle', { n: count(waiting + running) }),
    subject: group,
    text: t('group.cancelHint'),
    confirm: t('action.cancelAll'),
    danger: true,
    action: async () => {
      const cancelled = await post('groups/cancel-all', { type, group, atMost: waiting + running });
      toast('good', t('group.cancelled', { n: count(cancelled.count) }), group);
    },
  });
  return waiting + running > 0 && { symbol: 'cancel', label: t('action.cancelAll'), kind: 'danger', onclick };
}

async function call(action, fields, message) {
  await post(`groups/${action}`, fields);
  toast('good', message, fields.group);
}
