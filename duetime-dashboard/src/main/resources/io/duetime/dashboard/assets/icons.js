import { h } from './dom.js';

const CIRCLE = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18';

const PATHS = {
  overview: 'M4 4h6v8H4zM14 4h6v4h-6zM14 12h6v8h-6zM4 16h6v4H4z',
  tasks: 'M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01',
  batches: 'M12 4l8.5 4.5L12 13L3.5 8.5zM3.5 12.5L12 17l8.5-4.5M3.5 16.5L12 21l8.5-4.5',
  dead: 'M8.5 3.5h7l5 5v7l-5 5h-7l-5-5v-7zM9.5 9.5l5 5M14.5 9.5l-5 5',
  runs: 'M3 12h4l3-7l4 14l3-7h4',
  schedules: 'M4 11V9a3 3 0 0 1 3-3h13M17 3l3 3l-3 3M20 13v2a3 3 0 0 1-3 3H4M7 21l-3-3l3-3',
  workers: 'M4 4h16v6H4zM4 14h16v6H4zM7.5 7h.01M7.5 17h.01',
  search: 'M11 4.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M16 16l4 4',
  play: 'M7 5v14l12-7z',
  bolt: 'M13 3L5 13.5h6L10.5 21L19 10.5h-6.5z',
  pause: 'M8.5 5.5v13M15.5 5.5v13',
  clock: `${CIRCLE}M12 7.5V12l3 2`,
  cancel: 'M6 6l12 12M18 6L6 18',
  replay: 'M4 5v5h5M4.5 10A8 8 0 1 1 5 16',
  delete: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  limits: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5',
  add: 'M12 5v14M5 12h14',
  edit: 'M4 20l1-4.5L16 4.5L19.5 8L8.5 19zM13.5 7l3.5 3.5',
  audit: 'M6 3h9l4 4v14H6zM9.5 11h6M9.5 15h6',
  check: `${CIRCLE}M8.5 12.5l2.5 2.5l4.5-5.5`,
  alert: 'M12 4l9 16H3zM12 10.5v4M12 17.3v.01',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  sun: 'M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M12 3v1.5M12 19.5V21M3 12h1.5M19.5 12H21M5.6 5.6l1 1M17.4 17.4l1 1'
    + 'M18.4 5.6l-1 1M6.6 17.4l-1 1',
  moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5',
  signOut: 'M10 4H5v16h5M10 12h10M16 8l4 4l-4 4',
  code: 'M8 7l-5 5l5 5M16 7l5 5l-5 5',
};

export function icon(name) {
  return h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, h('path', { d: PATHS[name] }));
}
