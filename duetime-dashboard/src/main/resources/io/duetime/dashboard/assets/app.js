// Loads the current view's data again and again, and draws it. A view is { section, load(types), render(data, types) }.
import { get, loadSession, session } from './api.js';
import { patch } from './dom.js';
import { setNow } from './format.js';
import { t } from './i18n.js';
import { locale, prefersDark, theme } from './preferences.js';
import { current } from './router.js';
import { shell } from './shell.js';
import audit from './views/audit.js';
import batch from './views/batch.js';
import batches from './views/batches.js';
import calendar from './views/calendar.js';
import calendars from './views/calendars.js';
import dead from './views/dead.js';
import failures from './views/failures.js';
import group from './views/group.js';
import groups from './views/groups.js';
import overview from './views/overview.js';
import runs from './views/runs.js';
import schedule from './views/schedule.js';
import schedules from './views/schedules.js';
import search from './views/search.js';
import task from './views/task.js';
import tasks from './views/tasks.js';
import type from './views/type.js';
import worker from './views/worker.js';
import workers from './views/workers.js';

const VIEWS = new Map(Object.entries({
  audit, batch, batches, calendar, calendars, dead, failures, group, groups, runs, schedule, schedules, search, task, tasks, type,
  worker, workers,
}));
const REFRESH_MILLIS = 2000;
const SLOW_MILLIS = 3000;

const state = { view: null, visit: 0, types: null, loaded: null, error: null, slow: false, live: true };
let latestLoad = 0;
let timer;

function draw() {
  document.documentElement.dataset.theme = theme();
  document.title = [t(`nav.${state.view.section}`), session.namespace, 'Duetime'].filter(Boolean).join(' · ');
  const content = state.loaded && state.view.render(state.loaded.data, state.types);
  patch(document.getElementById('app'), shell(state, content, switchLive));
}

async function fetchAll(view) {
  let { types } = state;
  try {
    if (!session.namespace) await loadSession();
    types = await get('types');
    setNow(types.now);
    return { types, loaded: { data: await view.load(types) }, error: null };
  } catch (error) {
    return { types, error };
  }
}

async function load() {
  const thisLoad = ++latestLoad;
  clearTimeout(timer);
  timer = setTimeout(() => {
    state.slow = true;
    draw();
  }, SLOW_MILLIS);
  const result = await fetchAll(state.view);
  if (thisLoad !== latestLoad) return;
  clearTimeout(timer);
  timer = setTimeout(tick, REFRESH_MILLIS);
  Object.assign(state, result, { slow: false });
  draw();
}

function tick() {
  if (state.live && !document.hidden && state.error?.status !== 401) load();
}

function switchLive() {
  state.live = !state.live;
  draw();
  tick();
}

function navigate() {
  const { view, fields } = current();
  Object.assign(state, { view: (VIEWS.get(view) ?? overview)(fields), visit: state.visit + 1, loaded: null });
  if (![0, 503].includes(state.error?.status)) state.error = null;
  draw();
  scrollTo(0, 0);
  load();
}

document.documentElement.lang = locale;
addEventListener('hashchange', navigate);
addEventListener('refresh', load);
addEventListener('redraw', draw);
prefersDark.addEventListener('change', draw);
document.addEventListener('visibilitychange', tick);
navigate();
