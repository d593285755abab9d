import type { MineSummary } from '../stages/mine.js';
import { type Content, type Html, html } from './html.js';

const [WIDTH, HEIGHT] = [480, 250];
const PLOT = { left: 48, right: WIDTH - 16, top: 12, bottom: HEIGHT - 40 };

type Range = readonly [number, number];
type Scale = (value: number) => string;

/** About five round values within a range. */
export function ticks([low, high]: Range): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => (high - low) / size <= 6) ?? power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(6)),
  );
}

function chart(
  title: string,
  xLabel: string,
  xRange: Range,
  highest: number,
  draw: (x: Scale, y: Scale) => Content,
): Html {
  const yRange: Range = [0, highest * 1.05 || 1];
  const scale =
    ([low, high]: Range, from: number, to: number): Scale =>
    (value) =>
      (from + ((value - low) / (high - low)) * (to - from)).toFixed(1);
  const [x, y] = [scale(xRange, PLOT.left, PLOT.right), scale(yRange, PLOT.bottom, PLOT.top)];
  const rules = ticks(yRange).map(
    (value) => html`<path class="rule" d="M${PLOT.left} ${y(value)}H${PLOT.right}"/>
      <text x="${PLOT.left - 6}" y="${y(value)}" dy="4" text-anchor="end">${value}</text>`,
  );
  const labels = ticks(xRange).map(
    (value) => html`<text x="${x(value)}" y="${PLOT.bottom + 16}" text-anchor="middle">${value}</text>`,
  );
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">${rules}${labels}${draw(x, y)}
    <text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${xLabel}</text></svg>`;
}

/** Losses against steps, one line for each series. */
export function lossChart(title: string, series: Readonly<Record<string, readonly Range[]>>): Html {
  const [lines, points] = [Object.entries(series), Object.values(series).flat()];
  const largest = (axis: number): number => points.reduce((most, point) => Math.max(most, point[axis]), 0);
  const svg = chart(title, 'step', [0, largest(0)], largest(1), (x, y) =>
    lines.map(
      (
        [, line],
        i,
      ) => html`<g class="series-${i}"><polyline points="${line.map(([step, loss]) => `${x(step)},${y(loss)} `)}"/>
        ${line.map(([step, loss]) => html`<circle cx="${x(step)}" cy="${y(loss)}" r="2"/>`)}</g>`,
    ),
  );
  const legend = lines.map(([name], i) => html`<span class="key series-${i}">${name}</span> `);
  return html`<figure><figcaption>${title}</figcaption>${svg}<div>${legend}</div></figure>`;
}

/** The margins of all candidate pairs, with those above the threshold in colour. */
export function marginHistogram({ histogram, threshold }: MineSummary): Html {
  const range: Range = [histogram[0].from, histogram[histogram.length - 1].to];
  const title = 'Candidate pairs by margin';
  const svg = chart(title, 'margin', range, Math.max(...histogram.map(({ count }) => count)), (x, y) => [
    histogram.map(
      ({ from, to, count }) =>
        html`<path class="bar ${(from + to) / 2 > threshold ? 'series-0' : 'dropped'}" d="M${x(from)} ${y(0)}V${y(count)}H${x(to)}V${y(0)}"/>`,
    ),
    threshold > range[0] &&
      html`<path class="threshold" d="M${x(threshold)} ${PLOT.top}V${PLOT.bottom}"/>
        <text x="${x(threshold)}" dx="5" y="${PLOT.top + 10}">threshold ${threshold}</text>`,
  ]);
  return html`<figure><figcaption>${title}</figcaption>${svg}</figure>`;
}
