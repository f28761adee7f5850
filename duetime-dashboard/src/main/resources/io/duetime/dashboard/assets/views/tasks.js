import { newTaskAction } from '../actions/compose.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { t } from '../i18n.js';
import { STATES, tasksTable, taskTabs } from '../parts/tasks.js';
import { go } from '../router.js';
import { actionButtons, card, emptyState, heading, pager, select } from '../widgets.js';
import { noTypes } from './overview.js';

export default ({ type, state: asked, cursor }) => {
  const state = STATES.includes(asked) ? asked : 'waiting';
  return {
    section: 'tasks',
    load({ items: types }) {
      type ??= types.toSorted((a, b) => b[state] - a[state])[0]?.name;
      return type && get('tasks', { type, state, cursor });
    },
    render(page, { items: types, unreadable }) {
      const title = { title: t('nav.tasks'), hint: t(`tasks.${state}`) };
      if (!page) return [heading(title), card(null, null, noTypes(unreadable))];
      const counts = types.find(({ name }) => name === type) ?? {};
      const names = types.map(({ name }) => [name, name]);
      const choice = select(t('column.type'), names, type, (name) => go('tasks', { type: name, state }));
      return [
        heading({ ...title, actions: h('.actions', choice, actionButtons([newTaskAction(types, type)])) }),
        card(null, null,
          taskTabs(type, counts, state),
          page.items.length
            ? tasksTable(page.items, state, { withGroup: true })
            : emptyState('tasks', t(`empty.${state}`), t(`emptyHint.${state}`)),
          pager('tasks', { type, state, cursor }, page.next)),
      ];
    },
  };
};
