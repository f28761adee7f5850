import { get } from '../api.js';
import { h } from '../dom.js';
import { t } from '../i18n.js';
import { awaitedTypes, batchBadge, batchLink, progress } from '../parts/batch.js';
import { go, href } from '../router.js';
import { card, emptyState, heading, muted, NONE, number, pager, table, tabs, time, twoLines } from '../widgets.js';

export default ({ show = 'all', cursor }) => ({
  section: 'batches',
  load: () => get('batches', { show, cursor }),
  render: ({ items, next }, types) => [
    heading({ title: t('nav.batches'), hint: t('batches.hint'), actions: openForm() }),
    card(null, null,
      tabs(['all', 'unfinished'].map((name) =>
        ({ label: t(`batches.${name}`), address: href('batches', { show: name }), current: name === show }))),
      items.length ? batchesTable(items, types) : emptyState('batches', t('empty.batches'), t('emptyHint.batches')),
      pager('batches', { show, cursor }, next)),
  ],
});

function openForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    go('batch', { id: new FormData(event.target).get('batch') });
  };
  const label = t('batches.open');
  return h('form', { onsubmit }, h('input', { name: 'batch', required: true, autocomplete: 'off', placeholder: label, 'aria-label': label }));
}

function batchesTable(batches, types) {
  return table([
    [t('column.batch'), ({ id }) => batchLink(id), 'lead'],
    [t('column.status'), batchBadge],
    [t('batch.progressTitle'), (batch) => twoLines(progress(batch.counts), !batch.countsAreCurrent && t('batch.staleTitle')), 'wide'],
    [t('state.dead'), ({ id, counts }) => number(counts.dead, href('batch', { id }), 'bad'), 'number'],
    [t('batch.waitsFor'), (batch) => (batch.waitsForTypes.length ? awaitedTypes(batch, types) : muted(NONE)), 'wide'],
    [t('batch.created'), ({ createdAt }) => time(createdAt)],
  ], batches, ({ id }) => id);
}
