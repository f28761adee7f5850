import { h } from '../dom.js';
import { MINUTE, now, relative } from '../format.js';
import { t } from '../i18n.js';
import { badge, facts, stateBadge, twoLines } from '../widgets.js';
import { calendarBadge } from './calendar.js';
import { inBothZones } from './zone.js';

/** Returns why a schedule that nobody has paused does not fire, if that is so. Its calendar has a badge of its own. */
export function whyNotFiring({ state, heldBy, nextTimes: [first], readAt = now() }) {
  if (['orphaned', 'unreadable'].includes(state)) return state;
  if (state !== 'active') return null;
  return heldBy ?? (Date.parse(first) < readAt - MINUTE ? 'overdue' : null);
}

export function scheduleBadge(schedule) {
  const { state, calendarState = 'in_force' } = schedule;
  const why = whyNotFiring(schedule);
  if (state !== 'active') return stateBadge(state);
  if (why) return badge(why === 'type_paused' ? 'warn' : 'bad', t(`hold.${why}`));
  return calendarState === 'in_force' ? stateBadge(state) : calendarBadge(calendarState);
}

export function timesList(times, zone) {
  if (times.length === 0) return h('p.note', t('schedule.noNextTime'));
  return facts(times.map((next) => [relative(next), twoLines(...inBothZones(next, zone))]));
}
