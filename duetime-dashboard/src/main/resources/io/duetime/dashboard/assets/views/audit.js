import { get } from '../api.js';
import { h } from '../dom.js';
import { absolute, count, relative, SECOND } from '../format.js';
import { hasMessage, t } from '../i18n.js';
import { fieldChanger, textFilter } from '../parts/filter.js';
import { heldIfLarge, heldNotice } from '../parts/rarely.js';
import { href, redraw } from '../router.js';
import { badge, button, card, emptyState, heading, muted, NONE, pager, table, twoLines, typeLink } from '../widgets.js';

const PAGE_SIZE = 100;
const IDS_AT_FIRST = 5;
const MAX_SEARCHED = 10000;
const MAX_GAP_MILLIS = 5 * SECOND;
const COUNTS = ['replayed', 'deleted', 'exists', 'not_found'];

export default ({ text, cursor }) => {
  const fields = { text, cursor };
  const unfolded = new Set();
  return {
    section: 'audit',
    load: heldIfLarge(() => get('audit', { ...fields, limit: PAGE_SIZE }), () => (text ? MAX_SEARCHED : PAGE_SIZE)),
    render: ({ items, next, heldSince }) => [
      heading({ title: t('audit.title'), hint: t('audit.hint') }),
      h('.notices', heldNotice({ heldSince })),
      card(null, null,
        h('.filters', textFilter(t('audit.search'), fields.text, (value) => fieldChanger('audit', fields)({ text: value, cursor: null }))),
        items.length
          ? list(joinParts(items), unfolded, fields.text)
          : emptyState('audit', fields.text ? t('audit.noMatch') : t('audit.empty'), next && t('audit.searchOn')),
        pager('audit', fields, next)),
    ],
  };
};

/** A paced replay or delete makes an entry each second. Those that follow each other become one row. */
function joinParts(entries) {
  const rows = [];
  const kind = ({ actor, action, details }) => JSON.stringify([actor, action, details.type, details.outcome]);
  for (const entry of entries) {
    const row = rows.at(-1);
    const isPart = row && /^dead\/(replay|delete)$/.test(entry.action) && kind(row) === kind(entry)
      && row.number === entry.number + 1 && Date.parse(row.time) - Date.parse(entry.time) < MAX_GAP_MILLIS;
    if (isPart) {
      COUNTS.filter((name) => entry.details[name]).forEach((name) => (row.details[name] = Number(row.details[name] ?? 0) + Number(entry.details[name])));
      Object.assign(row, { number: entry.number, time: entry.time, ids: [...entry.ids, ...row.ids] });
    } else {
      rows.push({ ...entry, details: { ...entry.details } });
    }
  }
  return rows;
}

function list(rows, unfolded, text) {
  return table([
    [t('audit.action'), (row) => twoLines([actionName(row.action), outcomeBadge(row.details.outcome)], particulars(row.details)), 'lead'],
    [t('audit.actor'), (row) => row.actor],
    [t('column.type'), ({ details: { type } }) => (type ? typeLink(type) : muted(NONE))],
    [t('audit.time'), (row) => twoLines(relative(row.time), absolute(row.time)), 'times'],
    [t('audit.ids'), (row) => ids(row, unfolded, text), 'wide'],
  ], rows, (row) => row.number);
}

function actionName(action) {
  const key = `audited.${action.replaceAll('/', '.').replaceAll('-', '_')}`;
  return hasMessage(key) ? t(key) : h('code', action);
}

function outcomeBadge(outcome) {
  const tone = { refused: 'warn', failed: 'bad', exists: 'warn', running: 'warn', unchanged: 'neutral' }[outcome];
  return tone && [' ', badge(tone, t(`auditOutcome.${outcome}`))];
}

function particulars({ type, outcome, ...rest }) {
  const describe = ([name, value]) => (COUNTS.includes(name) ? t(`doneDead.${name}`, { n: count(value) }) : `${name}=${value}`);
  return Object.entries(rest).map(describe).join(' · ');
}

function ids({ number, action, details: { type, group }, ids: all }, unfolded, text = '') {
  if (all.length === 0) return muted(NONE);
  const address = (id) => {
    if (action.startsWith('schedules/')) return href('schedule', { type, group, name: id });
    if (action.startsWith('batches/')) return href('batch', { id });
    if (action.startsWith('calendars/')) return href('calendar', { name: id });
    return /^(tasks|dead)\b/.test(action) ? href('search', { id, group }) : null;
  };
  const isSought = (id) => id.toLowerCase().includes(text?.trim().toLowerCase() ?? '');
  const shown = unfolded.has(number) ? all : all.toSorted((a, b) => isSought(b) - isSought(a)).slice(0, IDS_AT_FIRST);
  const unfold = () => {
    unfolded.add(number);
    redraw();
  };
  return h('.ids', shown.map((id) => h('a.id', { href: address(id) }, id)),
    shown.length < all.length && button({ label: t('audit.more', { n: count(all.length - shown.length) }), kind: 'quiet', onclick: unfold }));
}
