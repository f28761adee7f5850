// Times of a schedule, in its own zone and in the viewer's.
import { DAY, now } from '../format.js';
import { t } from '../i18n.js';
import { locale } from '../preferences.js';

const FULL = { weekday: 'short', month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };

/** Java calls UTC "Z", and an offset "+08:00". */
export const zoneName = (zone) => (zone === 'Z' ? 'UTC' : zone.replace(/^(?=[+-])/, 'UTC'));

function format(time, zone) {
  const date = new Date(time);
  const options = {
    ...FULL,
    year: Math.abs(date - now()) > 300 * DAY ? 'numeric' : undefined,
    second: date.getUTCSeconds() ? '2-digit' : undefined,
    timeZone: zone && zoneName(zone).replace(/^(UTC?|GMT)(?=[+-])/, ''),
  };
  return date.toLocaleString(locale, options);
}

/** Returns a time in the schedule's zone and, if the viewer's clock differs from that, by the viewer's too. */
export function inBothZones(time, zone) {
  const own = format(time);
  if (!zone) return [own];
  try {
    const there = format(time, zone);
    return [`${there} ${zoneName(zone)}`, there !== own && t('zone.yours', { time: own })];
  } catch {
    // The browser does not know every zone that Java does.
    return [t('zone.yours', { time: own })];
  }
}
