import { removeAction, scheduleActions } from '../actions/schedule.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { count, now, period } from '../format.js';
import { hasMessage, t } from '../i18n.js';
import { calendarBadge, calendarLink } from '../parts/calendar.js';
import { groupLink } from '../parts/group.js';
import { occurrencesCard } from '../parts/occurrences.js';
import { payloadCard } from '../parts/payload.js';
import { describe } from '../parts/recurrence.js';
import { scheduleBadge, timesList, whyNotFiring } from '../parts/schedule.js';
import { inBothZones, zoneName } from '../parts/zone.js';
import { language } from '../preferences.js';
import { href } from '../router.js';
import {
  actionButtons, banner, card, facts, fullTime, heading, muted, stateBadge, taskLink, time, twoLines, typeLink,
} from '../widgets.js';

export default ({ type, group, name }) => ({
  section: 'schedules',
  async load() {
    const [schedule, occurrences, ownGroup] = await Promise.all([
      get('schedules/find', { type, group, name, language }),
      get('schedules/occurrences', { type, group, name }),
      group && get('groups/find', { type, group }),
    ]);
    return { schedule, occurrences, ownGroup };
  },
  render: ({ schedule, occurrences, ownGroup }) => [
    heading({
      trail: [[t('nav.schedules'), href('schedules')], [type, href('schedules', { type })]],
      title: name,
      hint: describe(schedule.recurrence),
      badges: scheduleBadge(schedule),
      actions: actionButtons([...scheduleActions(schedule), removeAction(schedule)]),
    }),
    warnings(schedule, ownGroup),
    h('.columns', card(t('task.details'), null, summary(schedule)), card(t('schedule.nextTimes'), null, nextTimes(schedule))),
    occurrencesCard(occurrences),
    payloadCard(schedule.payload),
  ],
});

function warnings(schedule, ownGroup) {
  const why = whyNotFiring(schedule);
  return [
    why && banner('warn', t('hold.title'), t(`holdHint.${why}`)),
    ownGroup?.paused && banner('warn', t('schedule.groupPaused'), [t('schedule.groupPausedHint'), ' ', groupLink(schedule)]),
    schedule.warnings?.map((warning, i) => banner('warn', t('calendar.warning'), [i === 0 && calendarHint(schedule), warning])),
  ];
}

/** The core's warnings are in English, so a reader of another language gets the calendar's hint before them. */
function calendarHint({ calendarState }) {
  return language !== 'en' && hasMessage(`calendarHint.${calendarState}`) && [t(`calendarHint.${calendarState}`), h('br')];
}

/** While a schedule does not fire, the times that follow its stored one mean nothing. */
function nextTimes(schedule) {
  const { nextTimes: times, recurrence } = schedule;
  if (!whyNotFiring(schedule)) return timesList(times, recurrence?.zone);
  return Date.parse(times[0]) < now()
    ? facts([[t('schedule.firstMissed'), twoLines(...inBothZones(times[0], recurrence.zone))]])
    : timesList([]);
}

function summary({
  type, group, priority, shards, finalStepType, recurrence = {}, calendarState, declared, unfinishedId, occurrences, skipped,
  lastOutcome, lastEndedAt,
}) {
  const skips = recurrence.overlap === 'skip' && recurrence.kind !== 'fixed_delay';
  return facts([
    [t('column.type'), typeLink(type)],
    [t('column.group'), groupLink({ type, group })],
    [t('column.priority'), priority],
    [t('schedule.shards'), shards],
    [t('schedule.finalStep'), finalStepType && typeLink(finalStepType)],
    [t('schedule.cron'), recurrence.cron && [h('code', recurrence.cron), ' ', muted(zoneName(recurrence.zone))]],
    [t('column.calendar'), calendarState && h('.inline', calendarLink(recurrence.calendar), calendarBadge(calendarState))],
    [t('calendar.onDayOff'), recurrence.calendar && t(`dayOff.${recurrence.onDayOff ?? 'skip'}`)],
    [t('schedule.spread'), recurrence.spreadMillis > 0 && period(recurrence.spreadMillis)],
    [t('schedule.start'), fullTime(recurrence.startingAt)],
    [t('schedule.end'), fullTime(recurrence.endingAt)],
    [t('schedule.missed'), recurrence.missed && t(`missed.${recurrence.missed}`)],
    [t('schedule.overlap'), recurrence.overlap && t(`overlap.${recurrence.overlap}`)],
    [t('schedule.origin'), declared ? twoLines(t('schedule.declared'), t('schedule.declaredHint')) : t('schedule.put')],
    [t('schedule.occurrences'), count(occurrences)],
    [t('total.skippedOccurrences'), count(skipped)],
    [t('schedule.unfinished'), unfinishedId && twoLines(taskLink({ type, group, id: unfinishedId }), skips && t('schedule.skipsHint'))],
    [t('column.lastResult'), lastOutcome && twoLines(stateBadge(lastOutcome), time(lastEndedAt))],
  ]);
}
