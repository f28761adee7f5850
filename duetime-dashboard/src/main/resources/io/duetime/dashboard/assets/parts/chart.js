// <duetime-chart>: a uPlot chart that follows its element's size and the theme.
import uPlot from '../uplot/uPlot.esm.js';
import { h, patch } from '../dom.js';
import { clockMinutes, clockSeconds, DAY, HOUR, MINUTE, monthAndDay, SECOND } from '../format.js';
import { theme } from '../preferences.js';

/**
 * The spec: times in ms; series of { label, tone, values }; format(value) for the tooltip and tick(value) for the axis;
 * label(index) for the tooltip's title; range, the times at the edges; bars, to stack bars and not draw lines;
 * steps, the distances that the ticks of the value axis may have.
 */
export const chart = (spec) => h('duetime-chart', { spec, role: 'img', 'aria-label': spec.title, 'data-key': theme() });

export const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const multiples = (...rows) => rows.flatMap(([unit, ...counts]) => counts.map((count) => count * unit));
const TIME_STEPS = multiples([SECOND, 10, 15, 30], [MINUTE, 1, 2, 5, 10, 15, 30], [HOUR, 1, 2, 3, 6, 12], [DAY, 1, 2, 5, 10]);

/** With the four or five ticks that fit, each is a whole or a half of its unit. */
export const DURATION_STEPS = multiples([1, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500], [SECOND, 1, 2, 5, 10, 30],
  [MINUTE, 1, 2, 5, 10, 30], [HOUR, 1, 2, 6, 12], [DAY, 1, 2, 5, 10, 50, 500]);

function timeTick(time, step) {
  if (step >= DAY) return monthAndDay(time);
  return step >= MINUTE ? clockMinutes(time) : clockSeconds(time);
}

class Chart extends HTMLElement {
  #spec;
  #plot;
  #tooltip = h('.tooltip', { hidden: true });
  #observer = new ResizeObserver(() => this.#fit());

  set spec(spec) {
    this.#spec = spec;
    this.#plot?.setData(this.#data());
  }

  connectedCallback() {
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    this.#plot?.destroy();
    this.#plot = null;
  }

  #data() {
    const { times, series, bars } = this.#spec;
    if (!bars) return [times, ...series.map(({ values }) => values)];
    // Each bar reaches up to the sum of itself and those below. The tallest is drawn first, and the others cover its foot.
    const heights = series.map((_, top) => times.map((__, i) => series.slice(0, top + 1).reduce((sum, { values }) => sum + values[i], 0)));
    return [times, ...heights.reverse()];
  }

  #fit() {
    const size = { width: this.clientWidth, height: this.clientHeight };
    if (this.#plot) return this.#plot.setSize(size);
    this.#plot = new uPlot({ ...size, ...this.#options() }, this.#data(), this);
    this.#plot.over.append(this.#tooltip);
  }

  /** A canvas takes no CSS variable, so the browser resolves it here. */
  #color(name, alpha = 1) {
    const probe = this.appendChild(h('i'));
    probe.style.color = `var(--${name})`;
    const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g);
    probe.remove();
    return `rgba(${red}, ${green}, ${blue}, ${alpha})`;
  }

  #options() {
    const { series, bars, steps } = this.#spec;
    const axis = { stroke: this.#color('muted'), font: `11px ${getComputedStyle(this).fontFamily}`, ticks: { show: false } };
    return {
      ms: 1,
      padding: [10, 22, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: bars ? { show: () => null } : { size: 7 } },
      scales: {
        x: { range: () => this.#spec.range },
        y: { range: (_, min, max) => [0, Math.max(max * 1.15, steps ? 2 : 0) || 1] },
      },
      axes: [
        { ...axis, size: 28, space: 72, incrs: TIME_STEPS, grid: { show: false },
          values: (_, ticks, index, space, step) => ticks.map((time) => timeTick(time, step)) },
        { ...axis, size: 64, space: 26, grid: { stroke: this.#color('grid'), width: 1 }, ...(steps && { incrs: steps }),
          values: (_, ticks) => ticks.map((value) => (value === 0 ? '0' : this.#spec.tick(value))) },
      ],
      series: [{}, ...(bars ? series.map(({ tone }) => this.#bars(tone)).reverse() : series.map(({ tone }) => this.#line(tone)))],
      hooks: { setCursor: [(plot) => this.#point(plot)] },
    };
  }

  #bars(tone) {
    const paths = uPlot.paths.bars({ size: [0.72, 40], radius: 0.15 });
    return { paths, width: 0, fill: this.#color(tone), points: { show: false } };
  }

  #line(tone) {
    const [color, top, bottom] = [1, 0.2, 0.01].map((alpha) => this.#color(tone, alpha));
    const fill = ({ ctx, bbox }) => {
      const gradient = ctx.createLinearGradient(0, bbox.top, 0, bbox.top + bbox.height);
      gradient.addColorStop(0, top);
      gradient.addColorStop(1, bottom);
      return gradient;
    };
    // A value between two gaps has no line to lie on.
    const alone = ({ data }, series) => data[series].flatMap((value, i, values) =>
      (value != null && values[i - 1] == null && values[i + 1] == null ? [i] : []));
    return { stroke: color, width: 1.75, fill, points: { show: false, size: 4, fill: color, filter: alone } };
  }

  #point({ cursor, over }) {
    const { series, format, label } = this.#spec;
    this.#tooltip.hidden = cursor.idx == null;
    if (cursor.idx == null) return;
    patch(this.#tooltip, h('small', label(cursor.idx)), series.map(({ label: name, tone, values }) =>
      h('div', h(`i.dot.${tone}`), h('span', name), h('b', values[cursor.idx] == null ? '–' : format(values[cursor.idx])))));
    const side = cursor.left > over.clientWidth / 2 ? '-100% - 12px' : '12px';
    this.#tooltip.style.translate = `calc(${cursor.left}px + ${side})`;
  }
}

customElements.define('duetime-chart', Chart);
