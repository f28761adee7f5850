import { h } from './dom.js';
import { t } from './i18n.js';
import { refresh } from './router.js';
import { button } from './widgets.js';

const TOAST_MILLIS = 6000;

export function toast(tone, text) {
  const element = h('.toast', h(`i.dot.${tone}`), h('span', text));
  document.getElementById('toasts').append(element);
  setTimeout(() => element.remove(), tone === 'good' ? TOAST_MILLIS : 2 * TOAST_MILLIS);
}

function explain(error) {
  return [error.outcomeUnknown ? t('error.unknownOutcome') : t('error.refused'), error.message].join(' ');
}

export const failureToast = (error) => toast('bad', explain(error));

let pending = false;

/** Runs an action that needs no dialog. A second click while it is under way does nothing. */
export async function perform(action) {
  if (pending) return;
  pending = true;
  await action().catch(failureToast);
  pending = false;
  refresh();
}

/** Asks before an action. If that fails, the dialog stays open with the cause and with what was typed. */
export function ask({ title, subject, text, fields, confirm, danger, action }) {
  const problem = h('p.problem', { role: 'alert' });
  const submit = h(danger ? 'button.destructive' : 'button.primary', confirm);
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await action(Object.fromEntries(new FormData(event.target)));
      dialog.close();
    } catch (error) {
      problem.textContent = explain(error);
      submit.disabled = false;
    }
    refresh();
  };
  const dialog = h('dialog', { 'aria-label': title, onclose: () => dialog.remove() },
    h('form', { onsubmit },
      h('h2', title),
      subject && h('code', subject),
      text && h('p.muted', text),
      fields,
      problem,
      h('.actions', button({ label: t('dialog.back'), onclick: () => dialog.close() }), submit)));
  document.body.append(dialog);
  dialog.showModal();
}

export const field = (label, input) => h('label.field', h('span', label), input);
