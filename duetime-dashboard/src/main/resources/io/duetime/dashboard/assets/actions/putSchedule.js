// Creates or edits a schedule, and shows its next times as the form is filled in.
import { get, post, session } from '../api.js';
import { ask, failureToast, toast } from '../dialog.js';
import { h, patch } from '../dom.js';
import { t } from '../i18n.js';
import { inGroup } from '../parts/group.js';
import { describe } from '../parts/recurrence.js';
import { timesList } from '../parts/schedule.js';
import { language } from '../preferences.js';
import { refusal } from '../refusal.js';
import { go } from '../router.js';
import { banner } from '../widgets.js';
import { moreOptions, payloadFields, priorityField, textField, typeFields } from './form.js';
import { recurrenceForm } from './recurrenceForm.js';

const TYPING_MILLIS = 250;

export function newScheduleAction(types, type) {
  const onclick = () => get('calendars').then(({ items }) => edit(items, null, typeFields(types, type)), failureToast);
  return types.length > 0 && { symbol: 'add', label: t('schedule.new'), onclick };
}

/** It reads the schedule anew, since a list has only the start of its payload. */
export function editScheduleAction({ type, group, name }) {
  const onclick = () => Promise.all([get('calendars'), get('schedules/find', { type, group, name })])
    .then(([{ items }, stored]) => (stored.finalStepType ? toast('warn', t('refusal.has_final_step'), inGroup(name, group)) : edit(items, stored)),
      failureToast);
  return { symbol: 'edit', label: t('schedule.edit'), onclick };
}

function declaredWarning({ declared, state }) {
  return declared && banner('warn', t('schedule.declared'), state === 'orphaned' ? t('schedule.editOrphaned') : t('schedule.editDeclared'));
}

function edit(calendars, stored, typeChoice) {
  const recurrence = recurrenceForm(calendars, stored?.recurrence);
  const payload = !(stored && session.payloadsHidden) && payloadFields(stored?.payload);
  const preview = h('.preview', { role: 'status' });
  const identify = (form) => (stored
    ? { type: stored.type, group: stored.group, name: stored.name }
    : { type: form.type, group: form.group?.trim() || null, name: form.name.trim() });
  ask({
    title: stored ? t('schedule.editTitle') : t('schedule.new'),
    subject: stored && inGroup(stored.name, stored.group),
    fields: [
      stored ? declaredWarning(stored) : [typeChoice, textField(t('field.name'), 'name', { required: true })],
      recurrence.main,
      preview,
      !stored && payload.fields,
      moreOptions(recurrence.more, priorityField(stored?.priority), stored && payload.fields),
    ],
    confirm: t('dialog.save'),
    action: async (form) => {
      const key = identify(form);
      const { outcome } = await post('schedules/put', {
        ...key,
        ...recurrence.read(form),
        ...(payload && (!stored || payload.isChanged(form)) && payload.read(form)),
        priority: Number(form.priority),
        onlyIfNew: !stored,
      });
      toast('good', t(`schedulePut.${outcome}`), inGroup(key.name, key.group));
      go('schedule', key);
    },
  });
  keepPreviewing(preview, recurrence, identify);
}

function keepPreviewing(preview, recurrence, identify) {
  const element = preview.closest('form');
  const values = () => Object.fromEntries(new FormData(element));
  let latest = 0;
  const load = async (turn) => {
    if (turn !== latest || !preview.isConnected) return;
    const content = await nextTimes(identify(values()), recurrence.read(values()));
    if (turn === latest) patch(preview, content);
  };
  const onInput = () => {
    recurrence.update(values());
    setTimeout(load, TYPING_MILLIS, ++latest);
  };
  element.addEventListener('input', onInput);
  element.addEventListener('change', onInput);
  onInput();
}

async function nextTimes(key, fields) {
  if (!(fields.cron?.trim() || fields.everyMillis || fields.fixedDelayMillis)) return h('p.muted', t('schedule.previewHint'));
  try {
    // The name matters only to a spread, so the times can be shown before it is typed.
    const found = await get('schedules/preview', { ...key, name: key.name || '?', ...fields, language });
    return [h('strong', describe(found.recurrence)), timesList(found.nextTimes, found.recurrence.zone)];
  } catch (error) {
    return h('p.bad', refusal(error));
  }
}
