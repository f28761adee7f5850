import { h } from '../dom.js';
import { href, refresh } from '../router.js';

const TYPING_MILLIS = 300;

/** Returns a function that changes a view's fields and loads it again. Unlike go(), that keeps the focus where it is. */
export function fieldChanger(view, fields) {
  return (changes) => {
    Object.assign(fields, changes);
    history.replaceState(null, '', href(view, fields));
    refresh();
  };
}

let typing;

/** A search field that reports its text once the typing has paused. */
export function textFilter(label, value, onchange) {
  const oninput = ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => target.isConnected && onchange(target.value || null), TYPING_MILLIS);
  };
  return h('input', { type: 'search', name: 'text', value, placeholder: label, 'aria-label': label, autocomplete: 'off', oninput });
}
