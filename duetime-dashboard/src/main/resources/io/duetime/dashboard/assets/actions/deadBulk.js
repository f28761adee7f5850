// Replays or deletes many dead tasks. The dialog first reads their keys and shows that count. It then sends those keys
// and no others, so a task that dies meanwhile stays where it is.
import { get } from '../api.js';
import { explain, field } from '../dialog.js';
import { h, patch } from '../dom.js';
import { count, period, rate, SECOND } from '../format.js';
import { t } from '../i18n.js';
import { refresh } from '../router.js';
import { select } from '../widgets.js';
import { changeDead, describeTotal, MAX_KEYS, report } from './dead.js';

const UNLIMITED = 0;
const PACES = [UNLIMITED, 100, 10, 1];

/**
 * The selection is { type, from, before, kind }, of which only the type is needed. The subject describes it, and the
 * labels name the two buttons.
 */
export function bulkDeadActions(selection, subject, [replay, remove]) {
  return [
    { symbol: 'replay', label: replay, onclick: () => open({ action: 'replay', label: replay, selection, subject }) },
    { symbol: 'delete', label: remove, kind: 'danger', onclick: () => open({ action: 'delete', label: remove, selection, subject }) },
  ];
}

function open(choice) {
  const pace = choice.action === 'replay' ? PACES[1] : UNLIMITED;
  const job = { ...choice, pace, keys: [], counted: false, done: 0, totals: new Map(), busy: false, stopped: false, error: null };
  job.dialog = h('dialog', {
    'aria-label': job.label,
    onclose: () => {
      job.stopped = true;
      job.dialog.remove();
      if (!job.busy) report(job.totals, job.selection.type);
    },
  });
  document.body.append(job.dialog);
  job.dialog.showModal();
  step(job, readKeys);
}

/** Runs one of the two phases. The dialog can be closed meanwhile. */
async function step(job, phase) {
  Object.assign(job, { busy: true, stopped: false, error: null });
  draw(job);
  await phase(job).catch((error) => (job.error = error));
  job.busy = false;
  if (!job.dialog.isConnected) report(job.totals, job.selection.type);
  else if (job.done > 0 && job.done === job.keys.length) job.dialog.close();
  else draw(job);
  refresh();
}

async function readKeys(job) {
  let cursor;
  do {
    const page = await get('dead/keys', { ...job.selection, cursor });
    job.keys = job.keys.concat(page.items);
    // A kind was counted among the latest dead tasks only, and so covers no others.
    cursor = job.selection.kind ? null : page.next;
    draw(job);
  } while (cursor && !job.stopped);
  // The earliest go first, so that an ordered group's replays begin in order.
  job.keys.reverse();
  job.counted = true;
}

async function sendKeys(job) {
  const warnOfLeaving = (event) => event.preventDefault();
  addEventListener('beforeunload', warnOfLeaving);
  try {
    while (job.done < job.keys.length && !job.stopped) {
      const pause = job.pace === UNLIMITED ? null : new Promise((resolve) => setTimeout(resolve, SECOND));
      const keys = job.keys.slice(job.done, job.done + (job.pace === UNLIMITED ? MAX_KEYS : job.pace));
      await changeDead(job.action, job.selection.type, keys, job.totals);
      job.done += keys.length;
      draw(job);
      if (job.done < job.keys.length) await pause;
    }
  } finally {
    removeEventListener('beforeunload', warnOfLeaving);
  }
}

function draw(job) {
  patch(job.dialog, h('.form',
    h('h2', title(job)),
    h('code', job.subject),
    job.counted && job.keys.length > 0 && details(job),
    h('p.problem', { role: 'alert' }, job.error && explain(job.error)),
    buttons(job)));
}

function title({ action, keys, counted, error }) {
  const n = count(keys.length);
  if (!counted) return error ? t('bulk.notCounted') : t('bulk.counting', { n });
  if (keys.length === 0) return t('bulk.none');
  if (keys.length === 1) return action === 'replay' ? t('replay.one') : t('delete.one');
  return action === 'replay' ? t('replay.many', { n }) : t('delete.many', { n });
}

function details(job) {
  const { action, keys, done, pace, totals, busy } = job;
  const paces = PACES.map((value) => [String(value), value === UNLIMITED ? t('bulk.unlimited') : rate(value)]);
  const onPace = (value) => {
    job.pace = Number(value);
    draw(job);
  };
  const left = pace !== UNLIMITED && keys.length - done > pace && period(Math.ceil((keys.length - done) / pace) * SECOND, 2);
  return [
    h('p.muted', action === 'replay' ? t('replay.hint') : t('delete.hint'), ' ', t('bulk.exact')),
    field(t('bulk.pace'), select(t('bulk.pace'), paces, String(pace), onPace)),
    h('p.muted', { hidden: !left }, left && t('bulk.takes', { span: left })),
    h('.bulk-progress', { hidden: !busy && done === 0 },
      h('progress.accent', { max: keys.length, value: done, 'aria-label': t('bulk.progress') }),
      h('p', t(busy ? 'bulk.doneOf' : 'bulk.stoppedAt', { done: count(done), n: count(keys.length) })),
      [...totals].map((total) => h('small', describeTotal(total)))),
  ];
}

function buttons(job) {
  const { action, label, counted, keys, done, busy, stopped } = job;
  const stop = () => {
    job.stopped = true;
    draw(job);
  };
  // Stop takes the place of Back, so that the second half of a double click on the confirmation does not hit it.
  const leave = counted && busy
    ? h('button', { type: 'button', onclick: stop, disabled: stopped }, t('bulk.stop'))
    : h('button', { type: 'button', onclick: () => job.dialog.close() }, done > 0 ? t('bulk.close') : t('dialog.back'));
  const confirm = h(action === 'delete' ? 'button.destructive' : 'button.primary',
    { type: 'button', disabled: busy, onclick: () => step(job, sendKeys) }, done > 0 && !busy ? t('bulk.goOn') : label);
  return h('.actions', leave, counted && keys.length > 0 && confirm);
}
