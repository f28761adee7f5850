import { h } from '../dom.js';
import { clockSeconds, now } from '../format.js';
import { t } from '../i18n.js';
import { refresh } from '../router.js';
import { button } from '../widgets.js';

const MAX_ITEMS_ON_A_TIMER = 500;

let changes = 0;
addEventListener('refresh', () => changes++);

/**
 * Makes a costly load repeat less often than the page refreshes. After an action it loads at once.
 * pauseAfter(result) gives the milliseconds for which a result is good.
 */
export function rarely(load, pauseAfter) {
  let last;
  return async (...values) => {
    if (last?.changes === changes && Date.now() < last.goodUntil) return last.result;
    const changesBefore = changes;
    const result = await load(...values);
    last = { result, changes: changesBefore, goodUntil: Date.now() + pauseAfter(result) };
    return result;
  };
}

/**
 * For a load that goes through itemsRead(result) items in Redis. If those are many, only an action or a press of Refresh
 * repeats it, and its result has the time of the read as `heldSince`. Show heldNotice(result) above it.
 */
export function heldIfLarge(load, itemsRead) {
  const stamped = async () => {
    const readAt = now();
    const result = await load();
    return itemsRead(result) > MAX_ITEMS_ON_A_TIMER ? { ...result, heldSince: readAt } : result;
  };
  return rarely(stamped, ({ heldSince }) => (heldSince ? Infinity : 0));
}

export function heldNotice({ heldSince }) {
  return heldSince && h('.held',
    h('span.muted', t('held.since', { time: clockSeconds(heldSince) })),
    button({ label: t('held.refresh'), onclick: refresh }));
}
