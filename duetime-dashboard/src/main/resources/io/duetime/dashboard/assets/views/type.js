import { limitActions, pauseAction } from '../actions/type.js';
import { h } from '../dom.js';
import { count, period } from '../format.js';
import { t } from '../i18n.js';
import { activityLoader, charts, tiles } from '../parts/activity.js';
import { healthBadge } from '../parts/health.js';
import { href } from '../router.js';
import { actionButtons, card, emptyState, facts, heading, number } from '../widgets.js';

export default ({ type: name }) => ({
  section: 'overview',
  load: activityLoader(name),
  render(activity, { items: types }) {
    const type = types.find((candidate) => candidate.name === name);
    if (!type) return emptyState('alert', t('error.notFound'));
    return [
      heading({
        trail: [[t('nav.overview'), href('overview')]],
        title: name,
        badges: healthBadge(type),
        actions: actionButtons([...limitActions(type), pauseAction(type)]),
      }),
      tiles([type], activity, name),
      charts(activity),
      h('.columns', card(t('type.setUp'), null, setUp(type)), card(t('type.totals'), null, totals(type))),
    ];
  },
});

function setUp({ name, limits, workers, partitions, schedules }) {
  const { rate, ratePeriodMillis, concurrency, overridden } = limits;
  return facts([
    [t('limits.rate'), rate ? t('limits.per', { n: count(rate), span: period(ratePeriodMillis) }) : t('limits.none')],
    [t('limits.concurrency'), concurrency ? count(concurrency) : t('limits.none')],
    [t('limits.source'), overridden ? t('limits.overridden') : t('limits.fromWorkers')],
    [t('nav.workers'), number(workers, href('workers'), 'accent')],
    [t('nav.schedules'), number(schedules, href('schedules', { type: name }), 'accent')],
    [t('type.partitions'), count(partitions)],
  ]);
}

const totals = (type) => facts(Object.entries(type.totals).map(([name, value]) => [t(`total.${name}`), number(value)]));
