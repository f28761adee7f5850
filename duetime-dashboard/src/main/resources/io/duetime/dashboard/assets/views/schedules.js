import { newScheduleAction } from '../actions/putSchedule.js';
import { scheduleActions } from '../actions/schedule.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { count, relative } from '../format.js';
import { t } from '../i18n.js';
import { scheduleTabs } from '../parts/calendar.js';
import { fieldChanger, textFilter } from '../parts/filter.js';
import { groupColumn } from '../parts/group.js';
import { heldIfLarge, heldNotice } from '../parts/rarely.js';
import { describe } from '../parts/recurrence.js';
import { scheduleBadge, whyNotFiring } from '../parts/schedule.js';
import { inBothZones, zoneName } from '../parts/zone.js';
import { language } from '../preferences.js';
import { href } from '../router.js';
import {
  actionButtons, banner, card, emptyState, heading, muted, NONE, rowActions, scheduleLink, select, stateBadge, table, time,
  twoLines, typeFilter, typeLink,
} from '../widgets.js';

const FILTERS = ['all', 'firing', 'stalled', 'failed', 'paused', 'ended', 'declared', 'not_declared'];
const SORTS = ['name', 'next', 'last_ended', 'skipped'];
const PAGE_SIZE = 50;

export default ({ type, text, filter, sort, offset }) => {
  const fields = { type, text, filter, sort, offset };
  return {
    section: 'schedules',
    load: heldIfLarge(() => get('schedules/search', { ...fields, limit: PAGE_SIZE, language }), ({ searched }) => searched),
    render: (found, { items: types }) => [
      heading({ title: t('nav.schedules'), hint: t('schedules.hint'), actions: actionButtons([newScheduleAction(types, fields.type)]) }),
      h('.notices',
        !found.complete && banner('warn', t('schedules.incomplete', { n: count(found.searched) }), t('schedules.incompleteHint')),
        heldNotice(found)),
      card(null, null,
        scheduleTabs('schedules'),
        filters(fields, types),
        found.items.length ? [schedulesTable(found), pages(fields, found)] : nothing(found)),
    ],
  };
};

function filters(fields, types) {
  const change = (name) => (value) => fieldChanger('schedules', fields)({ [name]: value, offset: null });
  const choice = (name, label, values) =>
    select(label, values.map((value) => [value, t(`${name}.${value}`)]), fields[name] ?? values[0], change(name));
  return h('.filters',
    textFilter(t('schedules.search'), fields.text, change('text')),
    typeFilter(types.filter(({ name, schedules }) => schedules > 0 || name === fields.type), fields.type, change('type')),
    choice('filter', t('schedules.filter'), FILTERS),
    choice('sort', t('schedules.sort'), SORTS));
}

function nothing({ searched }) {
  return searched > 0
    ? emptyState('search', t('schedules.noMatch'), t('schedules.searched', { n: count(searched) }))
    : emptyState('schedules', t('empty.schedules'), t('emptyHint.schedules'));
}

function pages(fields, { items, offset, matches }) {
  const link = (label, to) => h('a.button', { href: href('schedules', { ...fields, offset: to || null }) }, label);
  const end = offset + items.length;
  return h('.pager',
    h('span.muted.range', t('schedules.range', { first: count(offset + 1), last: count(end), n: count(matches) })),
    offset > 0 && link(t('schedules.previous'), Math.max(0, offset - PAGE_SIZE)),
    end < matches && link(t('pager.next'), end));
}

function next(schedule) {
  const { nextTimes: [first], state, unfinishedId, recurrence } = schedule;
  const why = whyNotFiring(schedule);
  if (why && why !== 'overdue') return muted(t('schedules.notFiring'));
  if (!first) return muted(state === 'active' && unfinishedId ? t('schedules.afterThisOne') : NONE);
  return h('.lines', h('time', { datetime: first }, relative(first)), inBothZones(first, recurrence.zone).map((line) => line && h('small', line)));
}

function schedulesTable({ items, heldSince }) {
  const schedules = items.map((schedule) => ({ ...schedule, readAt: heldSince }));
  const name = (schedule) => twoLines(scheduleLink(schedule), [typeLink(schedule.type), schedule.declared && ` · ${t('schedules.declared')}`]);
  const when = ({ recurrence }) =>
    twoLines(describe(recurrence), recurrence?.cron && [h('code', recurrence.cron), ' · ', zoneName(recurrence.zone)]);
  const last = ({ lastOutcome, lastEndedAt }) => (lastOutcome ? twoLines(stateBadge(lastOutcome), time(lastEndedAt)) : muted(NONE));
  return table([
    [t('column.schedule'), name, 'lead'],
    groupColumn(schedules),
    [t('column.when'), when, 'wide'],
    [t('column.status'), scheduleBadge],
    [t('column.next'), next, 'times'],
    [t('column.lastResult'), last],
    ['', (schedule) => rowActions(scheduleActions(schedule)), 'end'],
  ], schedules, ({ type, group, name: own }) => JSON.stringify([type, group, own]));
}
