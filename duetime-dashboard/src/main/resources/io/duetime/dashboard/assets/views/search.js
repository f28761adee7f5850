import { get } from '../api.js';
import { h } from '../dom.js';
import { SECOND } from '../format.js';
import { t } from '../i18n.js';
import { groupColumn, groupForm, inGroup } from '../parts/group.js';
import { payloadPreview } from '../parts/payload.js';
import { rarely } from '../parts/rarely.js';
import { reachCard } from '../parts/reach.js';
import { eventBadge, timeline } from '../parts/timeline.js';
import { card, emptyState, errorLine, heading, muted, stateBadge, table, taskLink, time, typeLink } from '../widgets.js';

/** A search asks every type, so it repeats less often than the page refreshes. */
const PAUSE_MILLIS = 10 * SECOND;
const MAX_TIMELINES = 3;

export default ({ id = '', group }) => ({
  section: 'tasks',
  load: rarely(async () => {
    const found = await search(id, group);
    const withHistory = found.items.filter(({ lastEvent }) => lastEvent).slice(0, MAX_TIMELINES);
    const histories = await Promise.all(withHistory.map((match) => get('tasks/history', { type: match.type, group: match.group, id: match.id })));
    return { ...found, histories };
  }, () => PAUSE_MILLIS),
  render(found, { items: types }) {
    const rows = found.items.flatMap(rowsOf);
    return [
      heading({
        title: t('search.title'),
        hint: id,
        actions: types.some(({ groups }) => groups) && groupForm(t('search.group'), 'search', { id, group }),
      }),
      card(null, null, rows.length ? list(rows) : emptyState('search', t('empty.search'), t('emptyHint.search'))),
      found.histories.map((history) =>
        card(`${t('timeline.title')} · ${history.type} · ${inGroup(history.id, history.group)}`, null, timeline(history))),
      reachCard(found, id.trim()),
    ];
  },
});

async function search(id, group) {
  const found = await get('search', { group, id });
  // An id may end in a space, but one that was pasted with it more likely does not.
  const trimmed = id.trim();
  return found.items.length || trimmed === id || !trimmed ? found : get('search', { group, id: trimmed });
}

/** A match gives a row for the id's present task, or else for the last that is known of it, and one for each death. */
function rowsOf({ type, group, id, task, lastEvent, deaths, lastRun }) {
  const dead = (task?.deadKey && !deaths.some(({ deadKey }) => deadKey === task.deadKey) ? [task, ...deaths] : deaths)
    .map((death) => ({ ...death, badge: stateBadge('dead'), at: death.endedAt, note: errorLine(death.error?.split('\n')[0]) }));
  const row = (badge, at, note) => [{ type, group, id, badge, at, note }, ...dead];
  if (task && !task.deadKey) {
    return row(stateBadge(task.state), task.endedAt ?? task.nextRunAt ?? task.startedAt, payloadPreview(task.payload));
  }
  if (lastEvent) {
    const isListed = dead.length > 0 && ['dead', 'deleted'].includes(lastEvent.kind);
    return isListed ? dead : row(eventBadge(lastEvent), lastEvent.at, muted(t('search.fromHistory')));
  }
  if (!lastRun || (dead.length > 0 && lastRun.outcome === 'dead')) return dead;
  // After a run that did not complete, the task has left in a way that nothing has recorded.
  return ['completed', 'cancelled'].includes(lastRun.outcome)
    ? row(stateBadge(lastRun.outcome), lastRun.endedAt, muted(t('search.fromRuns')))
    : row(muted(t('search.gone')), lastRun.endedAt, muted(t('search.lastRun', { outcome: t(`state.${lastRun.outcome}`) })));
}

function list(rows) {
  return table([
    [t('column.id'), taskLink, 'lead'],
    [t('column.type'), (row) => typeLink(row.type)],
    groupColumn(rows),
    [t('column.status'), (row) => row.badge],
    [t('audit.time'), (row) => time(row.at)],
    [t('task.details'), (row) => h('.clip', row.note), 'fill'],
  ], rows, ({ type, group, deadKey }) => JSON.stringify([type, group, deadKey]));
}
