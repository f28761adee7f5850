import { taskActions } from '../actions/task.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { t } from '../i18n.js';
import { payloadPreview } from '../parts/payload.js';
import { go, href } from '../router.js';
import {
  badge, card, emptyState, errorLine, heading, number, pager, rowActions, select, table, tabs, taskLink, time, twoLines,
} from '../widgets.js';
import { noTypes } from './overview.js';

const STATES = ['waiting', 'running', 'completed'];

export default ({ type, state: asked, cursor }) => {
  const state = STATES.includes(asked) ? asked : 'waiting';
  return {
    section: 'tasks',
    load({ items: types }) {
      type ??= types.toSorted((a, b) => b[state] - a[state])[0]?.name;
      return type && get('tasks', { type, state, cursor });
    },
    render(page, { items: types }) {
      const title = { title: t('nav.tasks'), hint: t(`tasks.${state}`) };
      if (!page) return [heading(title), card(null, null, noTypes())];
      const counts = types.find(({ name }) => name === type) ?? {};
      const names = types.map(({ name }) => [name, name]);
      return [
        heading({ ...title, actions: select(t('column.type'), names, type, (name) => go('tasks', { type: name, state })) }),
        card(null, null,
          tabs([...STATES, 'dead'].map((other) => ({
            label: t(`state.${other}`),
            address: other === 'dead' ? href('dead', { type }) : href('tasks', { type, state: other }),
            current: other === state,
            total: counts[other],
          }))),
          page.items.length ? tasksTable(page.items, state) : emptyState('tasks', t(`empty.${state}`), t(`emptyHint.${state}`)),
          pager('tasks', { type, state, cursor }, page.next)),
      ];
    },
  };
};

function tasksTable(tasks, state) {
  const lead = (task) => twoLines(
    [taskLink(task), task.cancelled && badge('neutral', t('state.cancelled'))],
    errorLine(task.error));
  return table([
    [t('column.id'), lead, 'lead'],
    state === 'waiting' && [t('column.nextRun'), (task) => time(task.nextRunAt)],
    state === 'running' && [t('column.started'), (task) => time(task.startedAt)],
    state === 'completed' && [t('column.ended'), (task) => time(task.endedAt)],
    [t('column.attempts'), (task) => number(task.attempts), 'number'],
    state === 'running' && [t('column.worker'), (task) => h('code.muted', task.worker), 'wide'],
    state !== 'completed' && [t('column.payload'), (task) => payloadPreview(task.payload), 'fill'],
    ['', (task) => rowActions(taskActions(task)), 'end'],
  ], tasks, (task) => task.id);
}
