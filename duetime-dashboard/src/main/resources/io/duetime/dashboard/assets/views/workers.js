import { get } from '../api.js';
import { h } from '../dom.js';
import { count, relative } from '../format.js';
import { t } from '../i18n.js';
import { badge, card, emptyState, heading, muted, sum, typeLink } from '../widgets.js';

export default () => ({
  section: 'workers',
  load: () => get('workers'),
  render: ({ items: workers }) => [
    heading({ title: t('nav.workers'), hint: t('workers.hint') }),
    workers.length
      ? h('.workers', workers.map(workerCard))
      : card(null, null, emptyState('workers', t('empty.workers'), t('emptyHint.workers'))),
  ],
});

function workerCard({ id, startedAt, seenAt, types }) {
  const stuck = sum(types, 'stuck');
  return card(h('code', id), stuck ? badge('bad', t('workers.stuck', { n: count(stuck) })) : badge('good', t('workers.alive')),
    h('p.subtitle', t('workers.times', { started: relative(startedAt), seen: relative(seenAt) })),
    h('.slots', types.map(({ type, slots, running, stuck: stuckHere }) => [
      typeLink(type),
      h(stuckHere ? 'progress.bad' : 'progress.accent', { max: slots, value: running, 'aria-label': type }),
      h('span', count(running), muted(` / ${count(slots)}`)),
    ])));
}
