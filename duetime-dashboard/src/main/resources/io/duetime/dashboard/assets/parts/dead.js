import { h } from '../dom.js';
import { t } from '../i18n.js';
import { href } from '../router.js';
import { errorLine, tabs } from '../widgets.js';

export const typeWithMostDead = (types) => types.toSorted((a, b) => b.dead - a.dead).find(({ dead }) => dead > 0)?.name;

export function deadTabs(view, types, type) {
  return tabs(types.filter(({ name, dead }) => dead > 0 || name === type).map(({ name, dead }) =>
    ({ label: name, address: href(view, { type: name }), current: name === type, total: dead })));
}

/** Switches between the list of the dead and their count by error. */
export function deadViews(current, type) {
  return h('.segments', [['dead', t('dead.list')], ['failures', t('dead.byError')]].map(([view, label]) =>
    h('a.button', { href: href(view, { type }), 'aria-current': view === current && 'true' }, label)));
}

/** An error's first line, and below it that of its last cause. */
export function errorWithCause(error) {
  const [first, cause] = error.split('\n');
  return h('.lines', errorLine(first), cause && h('small.clip', { title: cause }, cause.replace(/(?<=: )([a-z]\w*\.)+(?=[A-Z])/, '')));
}
