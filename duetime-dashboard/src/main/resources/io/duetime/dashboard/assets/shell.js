// What surrounds every view: navigation, look-up, preferences, and word of what has gone wrong.
import { session, signOut } from './api.js';
import { failureToast } from './dialog.js';
import { h } from './dom.js';
import { compact } from './format.js';
import { t } from './i18n.js';
import { icon } from './icons.js';
import { language, switchLanguage, switchTheme, theme } from './preferences.js';
import { refusal } from './refusal.js';
import { current, go, href, redraw } from './router.js';
import { badge, banner, button, emptyState, iconButton, sum } from './widgets.js';

const SECTIONS = ['overview', 'tasks', 'batches', 'dead', 'runs', 'schedules', 'workers', 'audit'];

export function shell(state, content, switchLive) {
  return [
    h('aside', brand(), navigation(state), tools()),
    h('.page', topBar(state, switchLive), h('main', { 'data-key': state.visit }, body(state, content))),
  ];
}

function brand() {
  return h('a.brand', { href: href('') },
    h('img', { src: 'assets/icon.svg', alt: '', width: 30, height: 30 }),
    h('span', h('strong', 'Duetime'), h('small', { title: t('shell.namespace') }, session.namespace)));
}

function navigation({ view, types }) {
  const dead = types ? sum(types.items, 'dead') : 0;
  return h('nav', SECTIONS.map((section) =>
    h('a', { href: href(section), 'aria-current': view.section === section && 'page' },
      icon(section),
      h('span', t(`nav.${section}`)),
      section === 'dead' && dead > 0 && h('b', compact(dead)))));
}

function tools() {
  const onTheme = () => {
    switchTheme();
    redraw();
  };
  const otherLanguage = language === 'zh' ? 'EN' : '中文';
  return h('.tools',
    h('button.quiet', { onclick: switchLanguage, title: t('shell.language') }, otherLanguage),
    iconButton(theme() === 'dark' ? 'sun' : 'moon', t('shell.theme'), onTheme),
    h('a.button.quiet', { href: 'api/openapi.yaml', title: t('shell.api'), 'aria-label': t('shell.api') }, icon('code')),
    session.canSignOut && iconButton('signOut', t('shell.signOut'), () => signOut().then(reload, failureToast)));
}

const reload = () => location.reload();

function topBar({ live, slow, error }, switchLive) {
  const onsubmit = (event) => {
    event.preventDefault();
    go('search', { id: new FormData(event.target).get('task') });
  };
  const [tone, label] = connection(live, slow, error);
  return h('header',
    h('form.search', { role: 'search', onsubmit },
      icon('search'),
      h('input', { name: 'task', type: 'search', required: true, autocomplete: 'off', placeholder: t('shell.search'),
        'aria-label': t('shell.search') })),
    session.readOnly && badge('neutral', t('shell.readOnly')),
    h('button.quiet.live', { onclick: switchLive, 'aria-pressed': String(live), title: t('shell.liveHint') },
      h(`i.dot.${tone}`), label));
}

function connection(live, slow, error) {
  if (error && error.status !== 404 && error.status !== 400) return ['bad', t('shell.offline')];
  if (slow) return ['warn', t('shell.slow')];
  return live ? ['good', t('shell.live')] : ['neutral', t('shell.frozen')];
}

function unreadableTypes(names = []) {
  const links = names.map((type, i) => [i > 0 && ', ', h('a', { href: href('type', { type }) }, type)]);
  return names.length > 0 && banner('warn', t('error.unreadable'), links);
}

function body({ error, types }, content) {
  const notices = h('.notices', unreadableTypes(types?.unreadable));
  if (!error) return [notices, h('.view', content ?? h('.spinner', { role: 'progressbar', 'aria-label': t('shell.loading') }))];
  if (error.status === 401) {
    const again = button({ label: t('error.signIn'), kind: 'primary', onclick: reload });
    return emptyState('lock', t('error.signedOut'), t('error.signedOutHint'), again);
  }
  const [title, hint] = explain(error, types);
  const cause = error.message && h('code', refusal(error));
  if (!content) return h('.failure', { role: 'alert' }, emptyState('alert', title, hint, cause));
  return [h('.notices', banner('bad', title, [hint, ' ', t('error.stale'), cause])), h('.view.stale', content)];
}

function explain({ status, fromDashboard }, types) {
  if (fromDashboard && types?.unreadable.includes(current().fields.type)) return [t('error.type'), ''];
  if (status === 503 && fromDashboard) return [t('error.redis'), t('error.retrying')];
  if (status === 0 || status >= 502) return [t('error.server'), t('error.retrying')];
  return [status === 404 ? t('error.notFound') : t('error.other'), ''];
}
