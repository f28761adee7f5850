import { h } from '../dom.js';
import { count, SECOND } from '../format.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { badge, banner } from '../widgets.js';

const LATE = 10 * SECOND;
const OVERDUE = 60 * SECOND;

/** Returns how long the oldest due task of these types has waited. One that its group holds back does not count. */
export function oldestDue(types) {
  const ages = types.filter(({ due, nextDueAt }) => due > 0 && nextDueAt)
    .map(({ readAt, nextDueAt }) => Date.parse(readAt) - Date.parse(nextDueAt))
    .filter((age) => age >= 0);
  return ages.length ? Math.max(...ages) : null;
}

export const isLate = (types) => oldestDue(types) > LATE;

export const isFailing = ({ latestRuns }) => latestRuns != null && latestRuns.failed > latestRuns.runs / 2;

/** Returns why nothing of this type starts, if that is so. */
export const whyIdle = ({ paused, workers }) => (paused ? 'paused' : workers === 0 ? 'noWorker' : null);

const isOverdue = ({ readAt, nextOccurrenceAt }) => Date.parse(readAt) - Date.parse(nextOccurrenceAt) > OVERDUE;

/** What may be wrong with a type, gravest first: its name, its tone, and whether it holds. */
const TROUBLES = [
  ['noWorker', 'bad', (type) => whyIdle(type) === 'noWorker' && (oldestDue([type]) != null || type.running > 0 || isOverdue(type))],
  ['stuck', 'bad', (type) => type.stuck > 0],
  ['groupDeath', 'bad', (type) => type.groups?.pausedByDeath > 0],
  ['failing', 'bad', isFailing],
  ['relay', 'bad', ({ readAt, relay }) => Date.parse(readAt) - Date.parse(relay?.oldestPostedAt) > OVERDUE],
  ['pausedBacklog', 'warn', (type) => type.paused && (type.due > 0 || isOverdue(type))],
  ['noWorkerYet', 'warn', (type) => type.workers === 0 && (type.waiting > 0 || type.nextOccurrenceAt != null)],
  ['late', 'warn', (type) => isLate([type]) || isOverdue(type)],
];

const troubleOf = (type) => TROUBLES.find(([, , holds]) => holds(type));

export function healthBadge(type) {
  const [name, tone] = troubleOf(type) ?? [];
  if (name) return badge(tone, t(`health.${name}`));
  if (type.paused) return badge('warn', t('state.paused'));
  if (type.workers === 0) return badge('neutral', t('health.idle'));
  if (type.groups?.paused > 0) return badge('neutral', t('health.groupsPaused'));
  return badge('good', t('health.onTime'));
}

/** Explains a type's trouble on its own page. */
export function troubleBanner(type, more) {
  const [name, tone] = troubleOf(type) ?? [];
  const values = { failed: count(type.latestRuns?.failed), runs: count(type.latestRuns?.runs), due: count(type.due) };
  const view = { failing: 'runs', groupDeath: 'groups', noWorker: 'workers', noWorkerYet: 'workers' }[name];
  const link = view && h('a', { href: href(view, view === 'workers' ? {} : { type: type.name }) }, t(`nav.${view}`));
  return name && banner(tone, t(`health.${name}`), [t(`healthHint.${name}`, values), ' ', link, more]);
}

/** Names the types in trouble, whose rows lie below the charts and out of sight, and the workers that were lost. */
export function troubles(types, lostWorkers) {
  return h('.troubles',
    types.filter(troubleOf).map((type) => h('a.name', { href: href('type', { type: type.name }) }, healthBadge(type), type.name)),
    lostWorkers > 0 && h('a', { href: href('workers') }, badge('warn', t('workers.lostLately', { n: count(lostWorkers) }))));
}
