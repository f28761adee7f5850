import { h } from '../dom.js';
import { count } from '../format.js';
import { t } from '../i18n.js';
import { locale } from '../preferences.js';
import { href } from '../router.js';
import { badge, muted, NONE, tabs } from '../widgets.js';

export const WEEK = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

const TONES = { in_force: 'good', running_out: 'warn', no_next_time: 'warn' };

// A date has no zone. It is read and shown in UTC, so that the browser's own zone cannot shift it.
function dateFormat(options) {
  const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  return (date) => format.format(new Date(date));
}

export const longDate = dateFormat({ dateStyle: 'medium' });
export const dayInYear = dateFormat({ month: 'short', day: 'numeric' });

const weekday = dateFormat({ weekday: 'short' });

// The year 2024 began on a Monday.
export const dayName = (day) => weekday(Date.UTC(2024, 0, 1 + WEEK.indexOf(day)));

export const weekText = (week) => (week.length ? week.map(dayName).join(' ') : muted(NONE));

export const calendarBadge = (state) => badge(TONES[state] ?? 'bad', t(`calendarState.${state}`));

export const calendarLink = (name) => h('a.name', { href: href('calendar', { name }) }, name);

export const useLinks = (uses) => (uses.length
  ? uses.map(({ type, schedules }) => h('div', h('a.plain', { href: href('schedules', { type }) }, type), ' ', muted(`(${count(schedules)})`)))
  : muted(NONE));

export const scheduleTabs = (view) => tabs(['schedules', 'calendars'].map((other) =>
  ({ label: t(`nav.${other}`), address: href(other), current: other === view })));

/** Joins sorted dates that follow each other into [first, last]. */
export function ranges(dates) {
  const joined = [];
  for (const date of dates) {
    const last = joined.at(-1);
    if (last && new Date(Date.parse(date) - 1).toISOString().startsWith(last[1])) last[1] = date;
    else joined.push([date, date]);
  }
  return joined;
}
