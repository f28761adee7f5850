import { post } from '../api.js';
import { ask, field, perform, toast } from '../dialog.js';
import { h } from '../dom.js';
import { SECOND } from '../format.js';
import { t } from '../i18n.js';

/** Changes and resets the limits of a type, or of a group if one is given. */
export function limitActions(limits, type, group) {
  async function call(action, fields) {
    await post(`${group == null ? 'types' : 'groups'}/${action}`, { type, group, ...fields });
    toast('good', t('done.limits'), group ?? type);
  }
  const change = () => changeLimits(group ?? type, limits, (fields) => call('set-limits', fields));
  return [
    limits.overridden && { label: t('action.resetLimits'), onclick: () => perform(() => call('reset-limits')) },
    { symbol: 'limits', label: t('action.changeLimits'), onclick: change },
  ];
}

function changeLimits(subject, limits, save) {
  const limit = (name) => h('input', { type: 'number', name, min: 1, value: limits[name], placeholder: t('limits.none') });
  const seconds = (limits.ratePeriodMillis ?? SECOND) / SECOND;
  const windowInput = h('input', { type: 'number', name: 'window', min: 0.001, step: 0.001, required: true, value: seconds });
  ask({
    title: t('action.changeLimits'),
    subject,
    text: t('limits.hint'),
    fields: [
      h('.pair', field(t('limits.starts'), limit('rate')), field(t('limits.window'), windowInput)),
      field(t('limits.concurrency'), limit('concurrency')),
    ],
    confirm: t('dialog.save'),
    action: ({ rate, window, concurrency }) => save({
      ...(rate && { rate: Number(rate), ratePeriodMillis: Math.round(window * SECOND) }),
      ...(concurrency && { concurrency: Number(concurrency) }),
    }),
  });
}
