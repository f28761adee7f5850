import { h } from '../dom.js';
import { t } from '../i18n.js';
import { go, href } from '../router.js';
import { badge, muted, NONE, taskLink } from '../widgets.js';
import { whyIdle } from './health.js';

const TONES = { paused: 'warn', paused_by_death: 'bad' };

export const groupLink = ({ type, group }) => group != null && h('a.name', { href: href('group', { type, group }) }, group);

/** Names a task or a schedule in a dialog. Its name alone may also be that of one in another group. */
export const inGroup = (name, group) => (group == null ? name : t('group.within', { name, group }));

/** A column for a table of tasks, runs or schedules, if any of them has a group. */
export function groupColumn(rows) {
  return rows.some(({ group }) => group != null) && [t('column.group'), (row) => groupLink(row) || muted(NONE)];
}

export const blockBadge = (block) => block && badge(TONES[block] ?? 'neutral', t(`block.${block}`));

/** A group that nothing of its own holds back is still not active while its type is paused or has no worker. */
export function groupBadge({ blockedBy, waiting, running }, type = {}) {
  if (blockedBy) return blockBadge(blockedBy);
  if (waiting + running === 0) return badge('neutral', t('group.empty'));
  const why = whyIdle(type);
  return why ? badge('warn', t(`groupIdle.${why}`)) : badge('good', t('group.active'));
}

export function deadTaskLink({ type, name: group, pausedByDeathOf: id }) {
  return id != null && taskLink({ type, group, id });
}

/** Asks for a group's name, and goes to this view with it. There may be too many groups to choose from a list. */
export function groupForm(label, view, fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    go(view, { ...fields, group: new FormData(event.target).get('group') || null });
  };
  return h('form', { onsubmit },
    h('input', { name: 'group', value: fields.group, autocomplete: 'off', placeholder: label, 'aria-label': label }));
}
