import { checkFacts, type FactCheck, type Metric, type Problem } from '@kba/style-metrics';
import { compared, type Html, html, table } from '../report/html.js';
import { page } from '../report/style.js';
import { formatCount } from '../stages/stage.js';
import { type Comparison, comparisonTable, resultsOf } from './comparison.js';
import { intervalChart } from './interval-chart.js';
import { formatScore, METRICS, type MetricName } from './metrics.js';

/** Of each system's sentences, so many are open, and so many are in the page. */
const [OPEN, MOST] = [10, 500];

function describeProblem({ kind, source, output }: Problem, texts: readonly string[]): Html {
  const quotes = [source, output].flatMap((span, i) => (span ? `“${texts[i].slice(span.start, span.end)}”` : []));
  const verb = source && output ? 'Changed' : source ? 'Dropped' : 'Added';
  return html`<p><span class="fact">${verb} ${kind}:</span> ${quotes.join(' became ')}</p>`;
}

function systemSection(
  comparison: Comparison,
  system: number,
  metrics: Partial<Record<MetricName, Metric>>,
  check: FactCheck,
): Html {
  const { sources, references, systems } = comparison;
  const { name, outputs } = systems[system];
  const results = resultsOf(comparison).filter(([metric]) => metric !== 'facts' && metric !== 'copies');
  const [guide, measured] = results.find(([metric]) => metrics[metric]?.better) ?? [];
  const sign = guide && metrics[guide]?.better === 'lower' ? -1 : 1;
  const rows = sources
    .map((source, i) => ({
      i,
      errors: check(source, outputs[i]).filter(({ severity }) => severity === 'error'),
      merit: sign * (measured?.[system].sentences[i] ?? 0),
    }))
    .sort((a, b) => Math.sign(b.errors.length) - Math.sign(a.errors.length) || a.merit - b.merit);
  const cards = rows.slice(0, MOST).map(({ i, errors }) => {
    const [before, after] = compared(sources[i], outputs[i]);
    const scores = results.map(
      ([metric, all]) => ` · ${METRICS[metric].label} ${formatScore(metric, all[system].sentences[i])}`,
    );
    return html`<div class="sentence${errors.length > 0 && ' changed'}"><p class="faint">Line ${i + 1}${scores}</p>
      ${errors.map((problem) => describeProblem(problem, [sources[i], outputs[i]]))}
      <p><span class="faint">Source:</span> ${before}</p><p><span class="faint">Output:</span> ${after}</p>
      ${references && html`<p class="faint">Reference: ${references[i][0]}</p>`}</div>\n`;
  });
  const changed = rows.filter(({ errors }) => errors.length > 0).length;
  return html`<h2>${name}</h2><p>The fact check finds an error in ${formatCount(changed)} of ${formatCount(rows.length)} outputs.
    Those come first${guide && `, and the worst by ${METRICS[guide].label} before the others`}.</p>${cards.slice(0, OPEN)}
    ${cards.length > OPEN && html`<details><summary>The next ${cards.length - OPEN}</summary>${cards.slice(OPEN)}</details>`}`;
}

/** One offline page of a comparison: scores, intervals, plots, and each system's worst sentences. */
export function renderScoreReport(
  comparison: Comparison,
  metrics: Partial<Record<MetricName, Metric>>,
  check: FactCheck = checkFacts,
): string {
  const { sources, systems, baseline } = comparison;
  const [names, results] = [systems.map(({ name }) => name), resultsOf(comparison)];
  const rows = comparisonTable(comparison).map(({ label, cells }) => [
    label.replace(/^ +/, '\u2003'),
    ...cells.map(
      ({ score, interval, differs }) =>
        html`${differs && '* '}${score}${interval && html`<span class="interval">${interval}</span>`}`,
    ),
  ]);
  const warnings = results.flatMap(([, all]) =>
    all.flatMap(({ warning }, i) => (warning ? html`<p class="caution">${names[i]}: ${warning}</p>` : [])),
  );
  const isCopy = (outputs: readonly string[]): boolean => outputs.every((output, i) => output === sources[i]);
  return page(
    'kba scores',
    html`<p>${formatCount(sources.length)} sentences. <b>copy</b> is the source unchanged. SARI rewards deletion, so read its add part too.
    ${results[0][1][0].interval && html`Ranges are 95% bootstrap intervals, and * marks a difference from <b>${baseline}</b> at p &lt; 0.05.`}</p>
    <div class="whole">${table([['Metric', ...names], ...rows], 1)}</div>${warnings}
    <details><summary>Signatures</summary><pre>${results.map(([, [{ signature }]]) => `${signature}\n`)}</pre></details>
    <h2>Plots</h2><div class="charts">${results.map(([name, all]) => intervalChart(name, all, names))}</div>
    ${systems.map(({ outputs }, i) => !isCopy(outputs) && systemSection(comparison, i, metrics, check))}`,
  );
}
