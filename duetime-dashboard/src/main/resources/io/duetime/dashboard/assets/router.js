// Addresses like #/task?type=a&id=b. As in the API, names go in the query, where any character is safe.

export function query(fields) {
  const text = new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null)).toString();
  return text && `?${text}`;
}

export const href = (view, fields = {}) => `#/${view}${query(fields)}`;

export function go(view, fields) {
  location.hash = href(view, fields);
}

export function current() {
  const [, view, fields] = location.hash.match(/^#?\/?([^?]*)(.*)$/);
  return { view, fields: Object.fromEntries(new URLSearchParams(fields)) };
}

/** Draws the page again from what is loaded. */
export const redraw = () => dispatchEvent(new Event('redraw'));

/** Loads the page's data again. */
export const refresh = () => dispatchEvent(new Event('refresh'));
