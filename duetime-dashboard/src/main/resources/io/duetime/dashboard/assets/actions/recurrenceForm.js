import { field } from '../dialog.js';
import { h } from '../dom.js';
import { DAY, HOUR, MINUTE, SECOND } from '../format.js';
import { t } from '../i18n.js';
import { zoneName } from '../parts/zone.js';
import { choiceField, showIf, textField } from './form.js';
import { local, zone as ownZone } from './time.js';

const UNITS = [[DAY, 'days'], [HOUR, 'hours'], [MINUTE, 'minutes'], [SECOND, 'seconds'], [1, 'millis']];
const NEW = { kind: 'cron', missed: 'run_once', overlap: 'skip' };
const DEFAULT_CATCH_UP = 10;

const options = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

function spanFields(label, name, millis, required) {
  const [unit] = UNITS.find(([length]) => millis % length === 0 && millis > 0) ?? [MINUTE];
  return h('.pair',
    textField(label, name, { type: 'number', min: 0, step: 'any', required, value: millis > 0 && millis / unit }),
    choiceField(t('form.unit'), `${name}Unit`, UNITS.map(([length, word]) => [length, t(`units.${word}`)]), unit));
}

const readSpan = (form, name) => (form[name] ? Math.round(form[name] * form[`${name}Unit`]) : null);

/** An untouched time keeps its fraction of a second, or saving would count as a change and move the next time. */
function boundField(label, stored) {
  const input = h('input', { type: 'datetime-local', step: 1, value: stored && local(Date.parse(stored)) });
  const asShown = input.value;
  const typed = () => (input.value ? new Date(input.value).toISOString() : null);
  return { field: field(`${label} (${ownZone})`, input), read: () => (input.value === asShown ? stored : typed()) };
}

/**
 * Returns the main and the further fields of a recurrence. update(form) shows those that apply, and read(form) gives
 * them as the API takes them.
 */
export function recurrenceForm(calendars, stored = NEW) {
  const start = boundField(t('schedule.start'), stored.startingAt);
  const end = boundField(t('schedule.end'), stored.endingAt);
  const calendarNames = [...new Set([...calendars.map(({ name }) => name), stored.calendar].filter(Boolean))];
  const shownZone = stored.zone ? zoneName(stored.zone) : ownZone;
  const parts = {
    cron: h('fieldset', textField(t('form.cron'), 'cron', { required: true, value: stored.cron, placeholder: '0 30 2 * * *' })),
    period: h('fieldset', spanFields(t('form.period'), 'period', stored.periodMillis, true)),
    zone: h('fieldset',
      textField(t('form.zone'), 'zone', { required: true, value: shownZone, list: 'zones' }),
      h('datalist', { id: 'zones' }, ['UTC', ...Intl.supportedValuesOf('timeZone')].map((value) => h('option', { value })))),
    cap: h('fieldset', textField(t('field.catchUpCap'), 'catchUpCap',
      { type: 'number', min: 1, max: 1000, required: true, value: stored.catchUpCap ?? DEFAULT_CATCH_UP })),
    calendar: h('fieldset',
      choiceField(t('form.calendar'), 'calendar', [['', t('form.everyDay')], ...calendarNames.map((name) => [name, name])], stored.calendar)),
    dayOff: h('fieldset',
      choiceField(t('calendar.onDayOff'), 'onDayOff', options('dayOff', ['skip', 'next_workday', 'previous_workday']), stored.onDayOff)),
  };
  return {
    main: [choiceField(t('form.kind'), 'kind', options('kind', ['cron', 'every', 'fixed_delay']), stored.kind), parts.cron, parts.period, parts.zone],
    more: [
      parts.calendar,
      parts.dayOff,
      start.field,
      end.field,
      spanFields(t('schedule.spread'), 'spread', stored.spreadMillis, false),
      h('.pair',
        choiceField(t('schedule.missed'), 'missed', options('missed', ['run_once', 'skip', 'catch_up']), stored.missed),
        choiceField(t('schedule.overlap'), 'overlap', options('overlap', ['skip', 'queue_one', 'allow']), stored.overlap)),
      parts.cap,
    ],
    update({ kind, missed }) {
      const onCalendar = kind !== 'fixed_delay' && parts.calendar.elements.calendar.value !== '';
      showIf(parts.cron, kind === 'cron');
      showIf(parts.period, kind !== 'cron');
      showIf(parts.zone, kind === 'cron' || onCalendar);
      showIf(parts.cap, missed === 'catch_up');
      showIf(parts.calendar, kind !== 'fixed_delay' && calendarNames.length > 0);
      showIf(parts.dayOff, kind === 'cron' && onCalendar);
    },
    read: (form) => ({
      cron: form.cron,
      zone: form.zone === shownZone ? stored.zone ?? form.zone : form.zone,
      [form.kind === 'every' ? 'everyMillis' : 'fixedDelayMillis']: readSpan(form, 'period'),
      startingAt: start.read(),
      endingAt: end.read(),
      spreadMillis: readSpan(form, 'spread'),
      missed: form.missed,
      catchUpCap: form.catchUpCap,
      overlap: form.overlap,
      calendar: form.calendar || null,
      // Skipping is the default, and naming it would count as a change.
      onDayOff: form.onDayOff === 'skip' && !stored.onDayOff ? null : form.onDayOff,
    }),
  };
}
