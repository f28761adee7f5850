import { h } from '../dom.js';
import { count } from '../format.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { badge, typeLink } from '../widgets.js';
import { whyIdle } from './health.js';

const TONES = { open: 'warn', running: 'accent', cancelling: 'warn', completed: 'good', failed: 'bad' };
const SHARES = { completed: 'good', dead: 'bad', cancelled: 'neutral' };

export const batchLink = (id) => id != null && h('a.id', { href: href('batch', { id }) }, id);

export const batchBadge = ({ state }) => badge(TONES[state] ?? 'neutral', t(`batchState.${state}`));

/** A bar of the members that have ended, by how they ended, with the number that have completed. */
export function progress(counts) {
  const { total, completed } = counts;
  let start = 0;
  const parts = Object.entries(SHARES).filter(([name]) => counts[name] > 0).map(([name, tone]) => {
    const share = (100 * counts[name]) / total;
    start += share;
    return h(`path.${tone}`, { d: `M${start - share} 0h${share}v1h${-share}z` });
  });
  return h('.progress',
    h('svg', { viewBox: '0 0 100 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' }, parts),
    h('span', t('batch.progress', { completed: count(completed), total: count(total) })));
}

/** Returns why the tasks of this type do not start, if that is so. A type that was never used has no worker. */
function obstacle(name, { items, unreadable }) {
  const type = items.find((candidate) => candidate.name === name);
  if (unreadable.includes(name)) return badge('bad', t('state.unreadable'));
  const why = type ? whyIdle(type) : 'noWorker';
  return why && (why === 'paused' ? badge('warn', t('state.paused')) : badge('bad', t('health.noWorker')));
}

/** The types whose workers a batch needs now. */
export const awaitedTypes = ({ waitsForTypes }, types) =>
  waitsForTypes.map((name) => h('.inline.wrap', typeLink(name), obstacle(name, types)));
