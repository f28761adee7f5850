// Builds elements and patches them into the page. A string always becomes a text node, never markup.
import { isAimedAt } from './aim.js';

const SVG_TAGS = new Set(['svg', 'path']);
const isProperty = (name) => name.startsWith('on') || name === 'checked' || name === 'spec';
const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** h('a.button', { href }, 'text'). The attributes may be left out, and so may a div's tag name. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag || 'div');
  if (classes.length) element.setAttribute('class', classes.join(' '));
  element.properties = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (isProperty(name)) element[name] = element.properties[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...present(rest));
  return element;
}

/** Makes the parent's children like these. Nodes stay where they can, and with them focus, selection and scrolling. */
export function patch(parent, ...children) {
  const wanted = present(children);
  wanted.forEach((fresh, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) old.replaceWith(fresh);
    else if (old.nodeType !== Node.TEXT_NODE) patchElement(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function patchElement(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== 'aria-busy') old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of Object.keys({ ...old.properties, ...fresh.properties })) old[name] = fresh.properties[name];
  old.properties = fresh.properties;
  const drawsItself = customElements.get(old.localName);
  if (isAimedAt(old)) patchInPlace(old, [...fresh.children]);
  else if (!drawsItself) patch(old, [...fresh.childNodes]);
}

/** Moves no row. One that has left keeps its place, marked as gone, and new ones come last. */
function patchInPlace(body, rows) {
  const unplaced = new Map(rows.map((row) => [row.dataset.key, row]));
  for (const old of body.children) {
    const fresh = unplaced.get(old.dataset.key);
    unplaced.delete(old.dataset.key);
    if (fresh) patchElement(old, fresh);
    else old.classList.add('gone');
  }
  // A mouse may rest here for hours, so the table must stop growing.
  body.append(...[...unplaced.values()].slice(0, Math.max(0, 2 * rows.length - body.children.length)));
}
