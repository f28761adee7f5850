import { onceAtATime } from './aim.js';
import { session } from './api.js';
import { h } from './dom.js';
import { absolute, clock, count, relative } from './format.js';
import { t } from './i18n.js';
import { icon } from './icons.js';
import { href } from './router.js';

export const NONE = '–';

const TONES = {
  waiting: 'neutral', running: 'accent', completed: 'good', dead: 'bad', retried: 'warn', lost: 'bad',
  active: 'good', paused: 'warn', orphaned: 'warn', unreadable: 'bad',
};

export const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);

export const badge = (tone, label) => h(`span.badge.${tone}`, label);

/** A badge for the state of a task or a schedule, or the outcome of a run. */
export const stateBadge = (state) => badge(TONES[state] ?? 'neutral', t(`state.${state}`));

export const muted = (text) => h('span.muted', text);

export function time(value) {
  return value ? h('time', { datetime: value, title: absolute(value) }, relative(value), ' ', h('small', clock(value))) : muted(NONE);
}

export const fullTime = (value) => value && [absolute(value), '\u2002', muted(relative(value))];

export const typeLink = (type) => h('a.plain', { href: href('type', { type }) }, type);

export const taskLink = ({ type, group, id, deadKey }) => h('a.id', { href: href('task', { type, group, id, key: deadKey }) }, id);

export const scheduleLink = ({ type, group, name }) => h('a.name', { href: href('schedule', { type, group, name }) }, name);

export const twoLines = (first, second) => h('.lines', h('div', first), second && h('small', second));

/** The first line of an error, without the package of its class. */
export const errorLine = (error) => error && h('span.clip.bad', { title: error }, error.replace(/^([a-z]\w*\.)+(?=[A-Z])/, ''));

export function number(value, address, tone = 'plain') {
  if (value === 0) return h('span.zero', '0');
  return h(`${address ? 'a' : 'span'}.${tone}`, { href: address }, count(value));
}

export function button({ label, symbol, kind, onclick, disabled }) {
  return h(kind ? `button.${kind}` : 'button', { type: 'button', onclick: onceAtATime(onclick), disabled },
    symbol && icon(symbol), label);
}

export function iconButton(symbol, label, onclick) {
  return h('button.quiet', { type: 'button', onclick: onceAtATime(onclick), title: label, 'aria-label': label }, icon(symbol));
}

/** Buttons that change something, and so are left out when the dashboard is read-only. */
export const actionButtons = (actions) => !session.readOnly && h('.actions', actions.filter(Boolean).map(button));

export function rowActions(actions) {
  if (session.readOnly) return null;
  return h('.actions.compact', actions.map(({ symbol, label, onclick }) => iconButton(symbol, label, onclick)));
}

export function heading({ title, hint, trail, badges, actions }) {
  return h('.heading',
    h('div',
      trail && h('.trail', trail.map(([label, address]) => h('a', { href: address }, label))),
      h('.title', h('h1', title), badges),
      hint && h('p.muted', hint)),
    actions);
}

export function card(title, aside, ...content) {
  return h('section.card', title && h('.card-head', h('h2', title), aside), content);
}

export function emptyState(symbol, title, hint, extra) {
  return h('.empty', icon(symbol), h('h2', title), hint && h('p', hint), extra);
}

export function banner(tone, title, text) {
  return h(`.banner.${tone}`, { role: 'alert' }, icon('alert'), h('div', h('strong', title), h('p', text)));
}

export function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null && value !== false);
  return h('dl.facts', known.map(([label, value]) => h('div', h('dt', label), h('dd', value))));
}

/** Tabs are { label, address, current, total }. */
export function tabs(items) {
  return h('.tabs', items.map(({ label, address, current, total }) =>
    h('a', { href: address, 'aria-current': current && 'true' }, label, total != null && h('b', count(total)))));
}

/** Options are [value, label]. */
export function select(label, options, chosen, onchoose) {
  return h('select', { 'aria-label': label, onchange: (event) => onchoose(event.target.value) },
    options.map(([value, text]) => h('option', { value, selected: value === chosen, 'data-key': value }, text)));
}

export function typeFilter(types, chosen, onchoose) {
  const options = [['', t('types.all')], ...types.map(({ name }) => [name, name])];
  return select(t('column.type'), options, chosen ?? '', (type) => onchoose(type || null));
}

/** Columns are [label, cell(row), class]. On a phone each row becomes a card, whose cells carry their labels. */
export function table(columns, rows, key) {
  const shown = columns.filter(Boolean);
  const tag = (name, kind) => (kind ? `${name}.${kind}` : name);
  return h('.table', h('table',
    h('thead', h('tr', shown.map(([label, , kind]) => h(tag('th', kind), { scope: 'col' }, label || h('span.unseen', t('column.actions')))))),
    h('tbody', rows.map((row) => h('tr', { 'data-key': key(row) }, shown.map(([label, cell, kind]) =>
      h(tag('td', kind), { 'data-label': typeof label === 'string' && label }, cell(row))))))));
}

export function pager(view, fields, next) {
  if (!next && !fields.cursor) return null;
  const link = (label, cursor) => h('a.button', { href: href(view, { ...fields, cursor }) }, label);
  return h('.pager', fields.cursor && link(t('pager.first'), null), next && link(t('pager.next'), next));
}
