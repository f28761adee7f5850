import { groupPauseAction } from '../actions/group.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { relative } from '../format.js';
import { t } from '../i18n.js';
import { deadTaskLink, groupBadge, groupForm, groupLink } from '../parts/group.js';
import { taskTabs } from '../parts/tasks.js';
import { href } from '../router.js';
import { card, emptyState, heading, muted, number, pager, rowActions, table, time } from '../widgets.js';

export default ({ type, cursor }) => ({
  section: 'tasks',
  load: () => get('groups', { type, cursor }),
  render({ items, next }, { items: types }) {
    const counts = types.find(({ name }) => name === type) ?? {};
    return [
      heading({
        trail: [[t('nav.overview'), href('overview')], [type, href('type', { type })]],
        title: t('nav.groups'),
        hint: counts.groups && t(`groupsHint.${counts.groups.order}`),
        actions: counts.groups && groupForm(t('group.open'), 'group', { type }),
      }),
      card(null, null,
        taskTabs(type, counts, 'groups'),
        items.length ? groupsTable(items, counts) : emptyState('tasks', t('empty.groups'), t('emptyHint.groups')),
        pager('groups', { type, cursor }, next)),
    ];
  },
});

function groupsTable(groups, type) {
  const status = (group) => h('.inline.wrap',
    groupBadge(group, type),
    deadTaskLink(group),
    group.pausedUntil && muted(t('group.ends', { time: relative(group.pausedUntil) })),
    group.limits.overridden && muted(t('group.ownLimits')));
  return table([
    [t('column.group'), (group) => groupLink({ type: group.type, group: group.name }), 'lead'],
    [t('column.status'), status],
    [t('state.waiting'), (group) => number(group.waiting), 'number'],
    [t('column.due'), (group) => number(group.due), 'number'],
    [t('state.running'), (group) => number(group.running), 'number'],
    [t('group.nextStart'), (group) => time(group.nextStartAt)],
    ['', (group) => rowActions([groupPauseAction(group)]), 'end'],
  ], groups, (group) => group.name);
}
