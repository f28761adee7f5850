import { h } from './dom.js';
import { t } from './i18n.js';
import { refusal } from './refusal.js';
import { refresh } from './router.js';
import { button } from './widgets.js';

const TOAST_MILLIS = 6000;

/** A refusal of the page's own. Its message is shown as it is. */
export class Objection extends Error {}

/** The subject names what was touched. */
export function toast(tone, text, subject) {
  const element = h('.toast', h(`i.dot.${tone}`), h('div', text, subject != null && h('code.clip', subject)));
  document.getElementById('toasts').append(element);
  setTimeout(() => element.remove(), tone === 'good' ? TOAST_MILLIS : 2 * TOAST_MILLIS);
}

export function explain(error) {
  if (error instanceof Objection) return error.message;
  return [error.outcomeUnknown ? t('error.unknownOutcome') : t('error.refused'), refusal(error)].join(' ');
}

export const failureToast = (error, subject) => toast('bad', explain(error), subject);

/** Runs an action that needs no dialog. Return the promise from a button's onclick, to keep that button busy. */
export async function perform(action, subject) {
  await action().catch((error) => failureToast(error, subject));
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
      if (!dialog.open) failureToast(error, subject);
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
