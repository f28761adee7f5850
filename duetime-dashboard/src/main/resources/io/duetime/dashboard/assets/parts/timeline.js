// An id's history, oldest first. Wherever a cap has cut something, it says so.
import { session } from '../api.js';
import { h } from '../dom.js';
import { absolute, clockSeconds, count, duration, size } from '../format.js';
import { t } from '../i18n.js';
import { badge, muted } from '../widgets.js';
import { payloadText } from './payload.js';

const TONES = {
  running: 'accent', completed: 'good', retried: 'warn', worker_lost: 'bad', dead: 'bad', id_taken: 'warn', replayed: 'accent',
};

export const eventBadge = ({ kind }) => badge(TONES[kind] ?? 'neutral', t(`event.${kind}`));

export function timeline({ events, gaps }) {
  const cut = (text) => h('li.cut', h('p', text));
  return h('ol.timeline',
    gaps.includes('start_missing') && cut(t('gap.start_missing')),
    events.map((event) => [event.droppedBefore > 0 && cut(t('gap.events', { n: count(event.droppedBefore) })), item(event)]),
    gaps.includes('end_missing') && cut(t('gap.end_missing')));
}

function item({ kind, at, actor, dueAt, error, deadReason, run }) {
  const remarks = [
    deadReason && t(`reason.${deadReason}`),
    actor != null && t('timeline.by', { actor }),
    dueAt && t('timeline.due', { time: absolute(dueAt) }),
  ];
  return h('li',
    h(`i.dot.${TONES[kind] ?? 'neutral'}`),
    h('.event', h('strong', t(`event.${kind}`)), muted(remarks.filter(Boolean).join(' · ')), h('time', { datetime: at }, absolute(at))),
    run && attempt(run),
    error && h('pre.bad', { tabindex: 0 }, error),
    run && output(run));
}

function attempt({ attempt: n, worker, startedAt, runTimeMillis, progress }) {
  return [
    h('p.muted', t('timeline.attempt', { n: count(n) }), ' · ', h('code', worker), ' · ',
      t('timeline.started', { time: clockSeconds(startedAt) }),
      runTimeMillis != null && [' · ', t('timeline.took', { span: duration(runTimeMillis) })]),
    progress && h('.inline',
      h('progress.accent', { max: progress.total, value: progress.done, 'aria-label': t('bulk.progress') }),
      h('small', `${count(progress.done)} / ${count(progress.total)}`)),
  ];
}

function output({ result, log, logLines, cuts }) {
  const line = ({ at, text, droppedBefore }) => [
    droppedBefore > 0 && h('span.warn', `${t('timeline.linesCut', { n: count(droppedBefore) })}\n`),
    muted(clockSeconds(at)), ` ${text}\n`,
  ];
  const part = (label, content) => [h('small', label), content];
  const hidden = (what) => h('p.muted', t('timeline.hidden', { what }));
  return [
    logLines > 0 && part(t('timeline.log'),
      session.payloadsHidden ? hidden(t('timeline.lines', { n: count(logLines) })) : h('pre', { tabindex: 0 }, log.map(line))),
    result && part(t('timeline.result'), session.payloadsHidden ? hidden(size(result.bytes)) : payloadText(result)),
    cuts.map((cut) => h('p.warn', t(`cut.${cut}`))),
  ];
}
