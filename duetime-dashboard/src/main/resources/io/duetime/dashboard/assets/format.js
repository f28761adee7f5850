import { t } from './i18n.js';
import { locale } from './preferences.js';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [[DAY, 'unit.day'], [HOUR, 'unit.hour'], [MINUTE, 'unit.minute'], [SECOND, 'unit.second'], [1, 'unit.milli']];
const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };

let skew = 0;

/** Makes now() follow Redis's clock, which decides when tasks are due. */
export function setNow(time) {
  skew = Date.parse(time) - Date.now();
}

export const now = () => Date.now() + skew;

export const count = new Intl.NumberFormat(locale, { maximumFractionDigits: 0 }).format;
export const compact = new Intl.NumberFormat(locale, { notation: 'compact', maximumSignificantDigits: 3 }).format;

const fraction = new Intl.NumberFormat(locale, { maximumSignificantDigits: 2 }).format;

export const amount = (value) => (value < 10 ? fraction(value) : count(value));

export const rate = (value) => t('unit.perSecond', { n: amount(value) });

export const size = (bytes) => (bytes < 1024 ? `${bytes} B` : `${amount(bytes / 1024)} KiB`);

/** A measured time, in the one unit that suits it. */
export function duration(millis) {
  const [length, unit] = UNITS.find(([candidate]) => millis >= candidate) ?? UNITS.at(-1);
  return t(unit, { n: amount(millis / length) });
}

/** A configured time, exactly. */
export function period(millis, maxUnits = UNITS.length) {
  const first = UNITS.findIndex(([length]) => millis >= length);
  if (first < 0) return t('unit.second', { n: 0 });
  const parts = [];
  let rest = millis;
  for (const [length, unit] of UNITS.slice(first, first + maxUnits)) {
    if (rest >= length) parts.push(t(unit, { n: count(Math.floor(rest / length)) }));
    rest %= length;
  }
  return parts.join(' ');
}

export function relative(time) {
  const ahead = Date.parse(time) - now();
  const distance = Math.abs(ahead);
  if (distance < SECOND) return t('time.now');
  return t(ahead > 0 ? 'time.in' : 'time.ago', { span: period(distance, distance < HOUR ? 1 : 2) });
}

function dateFormat(options) {
  const format = new Intl.DateTimeFormat(locale, options);
  return (time) => format.format(new Date(time));
}

export const clockMinutes = dateFormat(CLOCK);
export const clockSeconds = dateFormat({ ...CLOCK, second: '2-digit' });
export const monthAndDay = dateFormat({ month: 'short', day: 'numeric' });
export const dayAndClock = dateFormat({ month: 'short', day: 'numeric', ...CLOCK });
export const absolute = dateFormat({
  year: 'numeric', month: 'short', day: 'numeric', ...CLOCK, second: '2-digit', timeZoneName: 'short',
});

const fullDate = dateFormat({ year: 'numeric', month: 'short', day: 'numeric' });

/** A time on the viewer's clock, with as much of its date as differs from today's. */
export function clock(time) {
  const [then, today] = [new Date(time), new Date(now())];
  if (then.getFullYear() !== today.getFullYear()) return `${fullDate(time)} ${clockMinutes(time)}`;
  return then.toDateString() === today.toDateString() ? clockSeconds(time) : dayAndClock(time);
}
