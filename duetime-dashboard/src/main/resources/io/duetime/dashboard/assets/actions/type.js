import { post } from '../api.js';
import { ask, perform, toast } from '../dialog.js';
import { t } from '../i18n.js';

export function pauseAction({ name: type, paused }) {
  if (paused) {
    const resume = () => call('resume', { type }, t('done.resumed'));
    return { symbol: 'play', label: t('action.resume'), kind: 'primary', onclick: () => perform(resume, type) };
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

async function call(action, fields, message) {
  await post(`types/${action}`, fields);
  toast('good', message, fields.type);
}
