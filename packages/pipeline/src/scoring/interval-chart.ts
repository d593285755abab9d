import type { Measurement } from '@kba/style-metrics';
import { ticks } from '../report/charts.js';
import { type Html, html } from '../report/html.js';
import { METRICS, type MetricName } from './metrics.js';

const [WIDTH, LEFT, RIGHT, ROW] = [480, 140, 456, 24];
const LONGEST_NAME = 20;

/** Each system's score on one metric, as a dot on the line of its interval. */
export function intervalChart(
  name: MetricName,
  measurements: readonly Measurement[],
  systems: readonly string[],
): Html {
  const { label, digits } = METRICS[name];
  const unit = digits === '%' ? 100 : 1;
  const values = measurements.flatMap(({ score, interval }) => [
    score,
    interval?.low ?? score,
    interval?.high ?? score,
  ]);
  const [least, most] = [unit * Math.min(...values), unit * Math.max(...values)];
  const margin = (most - least || 1) * 0.05;
  const [low, high] = [least - margin, most + margin];
  const x = (value: number): string => (LEFT + ((value - low) / (high - low)) * (RIGHT - LEFT)).toFixed(1);
  const bottom = ROW * systems.length + 4;
  const rules = ticks([low, high]).map(
    (value) =>
      html`<path class="rule" d="M${x(value)} 0V${bottom}"/><text x="${x(value)}" y="${bottom + 14}" text-anchor="middle">${value}</text>`,
  );
  const rows = measurements.map(({ score, interval }, i) => {
    const [y, system] = [ROW * (i + 0.5) + 2, systems[i]];
    return html`<text x="${LEFT - 8}" y="${y}" dy="4" text-anchor="end">${system.length > LONGEST_NAME ? `…${system.slice(1 - LONGEST_NAME)}` : system}</text>
      <g class="series-${i % 7}">${interval && html`<path class="whisker" d="M${x(unit * interval.low)} ${y}H${x(unit * interval.high)}"/>`}
      <circle cx="${x(unit * score)}" cy="${y}" r="4"/></g>`;
  });
  const title = digits === '%' ? `${label}, %` : label;
  return html`<figure><figcaption>${title}</figcaption><svg viewBox="0 0 ${WIDTH} ${bottom + 20}" role="img" aria-label="${title}">${rules}${rows}</svg></figure>`;
}
