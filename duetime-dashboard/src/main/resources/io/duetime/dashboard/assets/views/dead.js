import { deadActions, ticked } from '../actions/dead.js';
import { bulkDeadActions } from '../actions/deadBulk.js';
import { get, session } from '../api.js';
import { h } from '../dom.js';
import { count } from '../format.js';
import { t } from '../i18n.js';
import { deadTabs, deadViews, typeWithMostDead } from '../parts/dead.js';
import { groupColumn } from '../parts/group.js';
import { redraw } from '../router.js';
import {
  actionButtons, button, card, emptyState, errorLine, heading, muted, number, pager, rowActions, table, taskLink, time,
} from '../widgets.js';

export default ({ type, cursor }) => ({
  section: 'dead',
  async load({ items: types }) {
    type ??= typeWithMostDead(types);
    if (!type) return { items: [] };
    const page = await get('tasks', { type, state: 'dead', cursor });
    if (page.items.length > 0 || !cursor) return page;
    // The last page has been emptied, which says nothing of the pages before it.
    cursor = null;
    return get('tasks', { type, state: 'dead' });
  },
  render: ({ items, next }, { items: types }) => [
    heading({ title: t('dead.title'), hint: t('dead.hint'), actions: type && deadViews('dead', type) }),
    card(null, null,
      type && deadTabs('dead', types, type),
      items.length ? [toolbar(type, items), list(type, items)] : emptyState('check', t('empty.dead'), t('emptyHint.dead')),
      pager('dead', { type, cursor }, next)),
  ],
});

function checkbox(label, type, tasks) {
  const ticks = ticked(type);
  const onchange = ({ target }) => {
    tasks.forEach((task) => (target.checked ? ticks.set(task.deadKey, task) : ticks.delete(task.deadKey)));
    redraw();
  };
  return h('input', { type: 'checkbox', 'aria-label': label, checked: tasks.every((task) => ticks.has(task.deadKey)), onchange });
}

function toolbar(type, shown) {
  if (session.readOnly) return null;
  const ticks = ticked(type);
  const elsewhere = ticks.size - shown.filter((task) => ticks.has(task.deadKey)).length;
  const selected = t(elsewhere ? 'dead.selectedElsewhere' : 'dead.selected', { n: count(ticks.size), elsewhere: count(elsewhere) });
  const clear = () => {
    ticks.clear();
    redraw();
  };
  return h('.toolbar',
    h('.inline',
      h('label', checkbox(t('dead.selectPage'), type, shown), muted(ticks.size ? selected : t('dead.selectPage'))),
      ticks.size > 0 && button({ label: t('dead.clear'), kind: 'quiet', onclick: clear })),
    // With a key, the two pairs of buttons share no element, and so no busy state.
    h('div', { 'data-key': ticks.size ? 'ticked' : 'all' }, actionButtons(ticks.size
      ? deadActions(type, [...ticks.values()])
      : bulkDeadActions({ type }, type, [t('action.replayAll'), t('action.deleteAll')]))));
}

function list(type, tasks) {
  return table([
    [t('column.id'), (task) => h('.pick', !session.readOnly && checkbox(task.id, type, [task]), taskLink(task)), 'lead'],
    groupColumn(tasks),
    [t('column.error'), (task) => errorLine(task.error), 'fill'],
    [t('column.reason'), (task) => t(`reason.${task.deadReason}`)],
    [t('column.attempts'), (task) => number(task.attempts), 'number'],
    [t('column.died'), (task) => time(task.endedAt)],
    ['', (task) => rowActions(deadActions(type, [task])), 'end'],
  ], tasks, (task) => task.deadKey);
}
