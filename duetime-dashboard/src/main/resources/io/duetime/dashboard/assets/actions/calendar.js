import { find, post } from '../api.js';
import { ask, field, Objection, toast } from '../dialog.js';
import { h } from '../dom.js';
import { t } from '../i18n.js';
import { dayName, ranges, WEEK } from '../parts/calendar.js';
import { go } from '../router.js';

const asText = (dates) => ranges(dates).map(([first, last]) => (first === last ? first : `${first}..${last}`)).join('\n');

const base64 = async (file) => btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));

/** Objects if someone has added or changed the calendar since the page showed it. */
async function checkUnchanged(name, changedAt) {
  if ((await find('calendars/find', { name }))?.changedAt !== changedAt) {
    throw new Objection(changedAt ? t('calendar.changedMeanwhile') : t('calendar.exists'));
  }
}

/** The form starts with the calendar's present dates, since a put replaces them all. */
export function putCalendarAction({ name, changedAt, declared, week, holidays = [], workdays = [] } = {}) {
  const label = changedAt ? t('calendar.edit') : t('calendar.add');
  const usualWeek = changedAt ? week : WEEK.slice(0, 5);
  const dates = (key, list) => h('textarea', { name: key, rows: 5, placeholder: '2030-10-01..2030-10-07' }, asText(list));
  const onclick = () => ask({
    title: label,
    subject: name,
    text: declared ? t('calendar.declaredHint') : t('calendar.putHint'),
    fields: [
      !name && field(t('column.calendar'), h('input', { name: 'name', required: true, autocomplete: 'off' })),
      h('.actions', { role: 'group', 'aria-label': t('calendar.week') }, WEEK.map((day) =>
        h('label.inline', h('input', { type: 'checkbox', name: day, checked: usualWeek.includes(day) }), dayName(day)))),
      h('.pair', field(t('calendar.holidays'), dates('holidays', holidays)), field(t('calendar.workdays'), dates('workdays', workdays))),
      field(t('calendar.file'), h('input', { type: 'file', name: 'file', accept: '.ics,.csv,.txt' })),
      field(t('calendar.coversUntilField'), h('input', { type: 'date', name: 'coversUntil' })),
    ],
    confirm: t('dialog.save'),
    action: async (form) => {
      await checkUnchanged(name ?? form.name, changedAt);
      await post('calendars/put', {
        name: name ?? form.name,
        week: WEEK.filter((day) => form[day]),
        holidays: form.holidays,
        workdays: form.workdays,
        fileBase64: await base64(form.file),
        coversUntil: form.coversUntil,
      });
      toast('good', t('calendar.saved'), name ?? form.name);
      go('calendar', { name: name ?? form.name });
    },
  });
  return { symbol: changedAt ? 'edit' : 'add', label, onclick };
}

export function removeCalendarAction({ name, changedAt, declared }) {
  const onclick = () => ask({
    title: t('calendar.removeTitle'),
    subject: name,
    text: declared ? t('calendar.declaredHint') : t('calendar.removeHint'),
    confirm: t('action.remove'),
    danger: true,
    action: async () => {
      await checkUnchanged(name, changedAt);
      await post('calendars/remove', { name });
      toast('good', t('calendar.removed'), name);
      go('calendars');
    },
  });
  return { symbol: 'delete', label: t('action.remove'), kind: 'danger', onclick };
}
