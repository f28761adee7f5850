import { cancelAllAction, groupPauseAction } from '../actions/group.js';
import { limitActions } from '../actions/limits.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { t } from '../i18n.js';
import { deadTaskLink, groupBadge } from '../parts/group.js';
import { limitFacts } from '../parts/limits.js';
import { tasksTable } from '../parts/tasks.js';
import { href } from '../router.js';
import { actionButtons, banner, card, emptyState, facts, fullTime, heading, number, pager } from '../widgets.js';

export default ({ type, group: name, cursor }) => ({
  section: 'tasks',
  load: () => Promise.all([get('groups/find', { type, group: name }), get('tasks', { type, group: name, cursor })]),
  render: ([group, page], { items: types }) => [
    heading({
      trail: [[type, href('type', { type })], [t('nav.groups'), href('groups', { type })]],
      title: name,
      badges: groupBadge(group, types.find((candidate) => candidate.name === type)),
      actions: actionButtons([...limitActions(group.limits, type, name), groupPauseAction(group), cancelAllAction(group)]),
    }),
    group.pausedByDeathOf != null && banner('bad', t('group.deathTitle'), [t('group.deathHint'), ' ', deadTaskLink(group)]),
    h('.columns', card(t('task.details'), null, summary(group)), card(t('group.limits'), null, limits(group, types))),
    card(t('group.tasks'), null,
      page.items.length ? tasksTable(page.items, 'waiting', { withGroup: false }) : emptyState('tasks', t('empty.waiting')),
      pager('group', { type, group: name, cursor }, page.next)),
  ],
});

/** An ordered group runs one task at a time without a limit that says so. */
function limits(group, types) {
  const ordered = types.find(({ name }) => name === group.type)?.groups?.order === 'ordered';
  return facts(limitFacts({ ...group.limits, ...(ordered && { concurrency: 1 }) }));
}

function summary(group) {
  return facts([
    [t('state.waiting'), number(group.waiting)],
    [t('column.due'), number(group.due)],
    [t('state.running'), number(group.running)],
    [t('group.nextStart'), fullTime(group.nextStartAt)],
    [t('group.pausedUntil'), fullTime(group.pausedUntil)],
  ]);
}
