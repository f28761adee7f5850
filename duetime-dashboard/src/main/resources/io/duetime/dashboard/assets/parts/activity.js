// The figures and charts of one type, or of all.
import { get } from '../api.js';
import { h } from '../dom.js';
import {
  clockMinutes, clockSeconds, compact, count, DAY, dayAndClock, duration, HOUR, MINUTE, now, period, rate, SECOND,
} from '../format.js';
import { t } from '../i18n.js';
import { href, refresh } from '../router.js';
import { card, NONE, select, sum } from '../widgets.js';
import { chart, DURATION_STEPS, WHOLE_STEPS } from './chart.js';
import { isFailing, isLate, oldestDue } from './health.js';

/** The forecast's choices of span, each with the width of its bars. */
const STEPS = new Map([[HOUR, 2 * MINUTE], [6 * HOUR, 10 * MINUTE], [DAY, HOUR], [7 * DAY, 6 * HOUR]]);
const FORECAST_MAX_AGE = 15 * SECOND;
const MIN_HISTORY_SPAN = MINUTE;

let span = 6 * HOUR;

/** Returns a function that loads the charts' data. The forecast costs Redis more, and is loaded less often. */
export function activityLoader(type) {
  let forecast;
  return async () => {
    const stepMillis = STEPS.get(span);
    if (forecast?.stepMillis !== stepMillis || now() - Date.parse(forecast.from) > FORECAST_MAX_AGE) {
      forecast = await get('forecast', { type, stepMillis, steps: span / stepMillis });
    }
    return { forecast, history: (await get('history', { type })).items };
  };
}

/** If some types cannot be read, the counts are only lower bounds, and say so. */
export function tiles(types, { history }, { type, partial }) {
  const latest = history.at(-1) ?? {};
  const lateness = history.slice(-3).findLast((point) => point.meanLatenessMillis != null)?.meanLatenessMillis;
  const [waiting, due, running, dead, slots] = ['waiting', 'due', 'running', 'dead', 'slots'].map((name) => sum(types, name));
  const oldest = oldestDue(types);
  const mostLate = types.find((candidate) => oldest != null && oldestDue([candidate]) === oldest);
  const noneLate = types.some((one) => one.groups && one.due > 0) ? t('tile.blocked') : t('tile.noBacklog');
  const or = (value, format) => (value == null ? NONE : format(value));
  const failing = type != null && types.some(isFailing);
  const countTile = (label, value, note, ...rest) =>
    tile(label, partial ? `≥ ${count(value)}` : count(value), partial ? t('tile.partial') : note, ...rest);
  return h('.tiles',
    tile(t('chart.throughput'), or(latest.completedPerSecond, rate), failures(latest, failing), href('runs', { type }), failing && 'bad'),
    tile(t('chart.lateness'), or(lateness, duration), t('tile.mean'), href('runs', { type })),
    countTile(t('state.waiting'), waiting, t('tile.notYetDue', { n: count(waiting - due) }), href('tasks', { type })),
    countTile(t('column.due'), due, oldest == null ? noneLate : t('tile.oldest', { age: duration(oldest) }),
      href('tasks', { type: mostLate?.name ?? type }), isLate(types) && 'warn'),
    countTile(t('state.running'), running, t('tile.slots', { n: count(slots) }), href('tasks', { type, state: 'running' })),
    countTile(t('state.dead'), dead, dead ? t('tile.review') : t('tile.noDead'), href('dead', { type }), dead && 'bad'));
}

function failures({ failedPerSecond }, failing) {
  if (failing && !failedPerSecond) return t('tile.mostFail');
  return failedPerSecond == null ? t('tile.notMeasured') : t('tile.failing', { rate: rate(failedPerSecond) });
}

function tile(label, value, note, address, tone) {
  return h('a.tile', { href: address }, h('span', label), h(tone ? `strong.${tone}` : 'strong', value), h('small', note));
}

export function charts({ history, forecast }) {
  const times = history.map((point) => Date.parse(point.time));
  const end = times.at(-1) ?? now();
  const past = { times, range: [Math.min(times[0] ?? end, end - MIN_HISTORY_SPAN), end], label: (i) => clockSeconds(times[i]) };
  const series = (field, label, tone) => ({ label, tone, values: history.map((point) => point[field] ?? null) });
  return h('.charts',
    historyCard({ ...past, title: t('chart.throughput'), format: rate, tick: (n) => t('unit.perSecond', { n: compact(n) }),
      series: [series('completedPerSecond', t('state.completed'), 'good'), series('failedPerSecond', t('chart.failed'), 'bad')] }),
    historyCard({ ...past, title: t('chart.lateness'), format: duration, tick: duration, steps: DURATION_STEPS,
      series: [series('meanLatenessMillis', t('chart.mean'), 'violet')] }),
    historyCard({ ...past, title: t('chart.backlog'), format: count, tick: compact, steps: WHOLE_STEPS,
      series: [series('waiting', t('state.waiting'), 'accent'), series('due', t('column.due'), 'warn')] }),
    forecastCard(forecast));
}

const legend = (series) => h('.legend', series.map(({ label, tone }) => h('span', h(`i.dot.${tone}`), label)));

function historyCard(spec) {
  const blank = spec.series.every(({ values }) => values.every((value) => value == null));
  return card(spec.title, legend(spec.series), blank ? h('.no-chart', t('chart.noData')) : chart(spec));
}

function forecastCard({ from, stepMillis, counts, schedules }) {
  const edge = (i) => Date.parse(from) + i * stepMillis;
  const spans = [...STEPS.keys()].map((millis) => [String(millis), t('chart.next', { span: period(millis) })]);
  const picker = select(t('chart.forecast'), spans, String(span), (millis) => {
    span = Number(millis);
    refresh();
  });
  const series = [
    { label: t('nav.tasks'), tone: 'sky', values: counts },
    { label: t('chart.scheduleTimes'), tone: 'violet', values: schedules },
  ];
  if ([...counts, ...schedules].every((value) => value === 0)) {
    return card(t('chart.forecast'), picker, h('.no-chart', t('chart.nothingDue')));
  }
  return card(t('chart.forecast'), picker,
    chart({
      title: t('chart.forecast'),
      bars: true,
      steps: WHOLE_STEPS,
      times: counts.map((_, i) => edge(i + 0.5)),
      range: [edge(0), edge(counts.length)],
      label: (i) => `${dayAndClock(edge(i))} – ${clockMinutes(edge(i + 1))}`,
      format: count,
      tick: compact,
      series,
    }),
    schedules.some((value) => value > 0) && h('.caption', legend(series), h('small', t('chart.nextTimeOnly'))));
}
