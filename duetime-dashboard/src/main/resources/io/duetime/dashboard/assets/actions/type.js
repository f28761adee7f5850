import { post } from '../api.js';
import { ask, field, perform, toast } from '../dialog.js';
import { h } from '../dom.js';
import { SECOND } from '../format.js';
import { t } from '../i18n.js';

export function pauseAction({ name: type, paused }) {
  if (paused) {
    const resume = () => call('resume', { type }, t('done.resumed'));
    return { symbol: 'play', label: t('action.resume'), kind: 'primary', onclick: () => perform(resume) };
  }
  const onclick = () => ask({
    title: t('pause.title'),
    subject: type,
    text: t('pause.hint'),
    confirm: t('action.pause'),
    action: () => call('pause', { type }, t('done.paused')),
  });
  return { symbol: 'pause', label: t('action.pause'), onclick };
}

export function limitActions({ name: type, limits }) {
  const reset = () => call('reset-limits', { type }, t('done.limits'));
  return [
    limits.overridden && { label: t('action.resetLimits'), onclick: () => perform(reset) },
    { symbol: 'limits', label: t('action.changeLimits'), onclick: () => changeLimits(type, limits) },
  ];
}

function changeLimits(type, limits) {
  const limit = (name) => h('input', { type: 'number', name, min: 1, value: limits[name], placeholder: t('limits.none') });
  const seconds = (limits.ratePeriodMillis ?? SECOND) / SECOND;
  const windowInput = h('input', { type: 'number', name: 'window', min: 0.001, step: 0.001, required: true, value: seconds });
  ask({
    title: t('action.changeLimits'),
    subject: type,
    text: t('limits.hint'),
    fields: [
      h('.pair', field(t('limits.starts'), limit('rate')), field(t('limits.window'), windowInput)),
      field(t('limits.concurrency'), limit('concurrency')),
    ],
    confirm: t('dialog.save'),
    action: ({ rate, window, concurrency }) => call('set-limits', {
      type,
      ...(rate && { rate: Number(rate), ratePeriodMillis: Math.round(window * SECOND) }),
      ...(concurrency && { concurrency: Number(concurrency) }),
    }, t('done.limits')),
  });
}

async function call(action, fields, message) {
  await post(`types/${action}`, fields);
  toast('good', message);
}
