import { checkFacts } from '@kba/style-metrics';
import { DROP_REASONS, type TermGraph } from '@kba/umls-graph';
import { FAULTS, type Fault } from '../check-pair.js';
import type { MineSummary, PairRecord } from '../stages/mine.js';
import type { MixRow } from '../stages/mix.js';
import type { NoiseSummary } from '../stages/noise.js';
import type { RewriteRecord } from '../stages/rewrite.js';
import { type SystemScores, scoreTable } from '../stages/score.js';
import { formatCount } from '../stages/stage.js';
import type { TrainingSummary } from '../stages/training.js';
import { lossChart, marginHistogram } from './charts.js';
import { compared, type Html, html, table } from './html.js';

const EXAMPLES = 12;

/** Items at even steps from the first to the last, so that nothing is picked for looking good. */
function spread<Item>(items: readonly Item[]): Item[] {
  if (items.length <= EXAMPLES) return [...items];
  return Array.from({ length: EXAMPLES }, (_, i) => items[Math.round((i * (items.length - 1)) / (EXAMPLES - 1))]);
}

/** The table of scores. */
export function scoresSection(scores: readonly SystemScores[]): Html {
  const { styleAccuracy, bleu, perplexity, sari } = scores[0];
  return html`<h2>Scores</h2>${table(scoreTable(scores), 2)}
    <p class="faint"><b>copy</b> is the input unchanged, and <b>graph</b> is the input with the graph's terms swapped.
    BLEU is against the input, so copying scores 100. SARI rewards deletion, so read its add part too.</p>
    <details><summary>Signatures</summary><pre>${[styleAccuracy, bleu, perplexity, sari].map(({ signature }) => `${signature}\n`)}</pre></details>`;
}

/** Some of the model's rewrites in each direction. */
export function rewritesSection(rewrites: readonly RewriteRecord[]): Html {
  const tables = [...new Set(rewrites.map(({ to }) => to))].map((to) => {
    const all = rewrites.filter((row) => row.to === to);
    const changed = all.filter(({ input, output }) => input !== output);
    const rows = spread(changed.length > 0 ? changed : all).map(({ input, output, references }) => [
      ...compared(input, output),
      references[0],
      [
        ...new Set(
          checkFacts(input, output)
            .filter(({ severity }) => severity === 'error')
            .map(({ kind }) => kind),
        ),
      ].join(', '),
    ]);
    return html`<h3>To ${to}</h3>${table([['Input', 'Model', 'Reference', 'Fact errors'], ...rows])}`;
  });
  return html`<h2>Example rewrites</h2><p class="faint">Taken at even steps through the test sentences that the model changed.</p>${tables}`;
}

/** Every edge, and why the other concepts have none. */
export function graphSection({ edges, dropped }: TermGraph): Html {
  if (edges.length + dropped.length === 0) return html``;
  const reasons = Object.entries(DROP_REASONS).map(
    ([reason, words]) => `${formatCount(dropped.filter((concept) => concept.reason === reason).length)} ${words}`,
  );
  const rows = edges.map(({ concept, expert, lay, evidence }) => [
    expert,
    lay,
    concept,
    ...[evidence?.expert, evidence?.lay].map((side) => side && `${side.votes} of ${side.mentions}`),
  ]);
  return html`<h2>Term graph</h2><p>${formatCount(edges.length)} edges. Of the other concepts, ${reasons.join(', ')}.</p>
    ${table([['Expert', 'Lay', 'Concept', 'Expert votes', 'Lay votes'], ...rows], 3)}`;
}

/** A few examples of each pretraining task. */
export function noiseSection(summary: NoiseSummary): Html {
  const rows = Object.values(summary).flatMap(({ samples }) =>
    samples.map(({ task, style, input, target }) => [task, style, ...compared(input, target)]),
  );
  return html`<h2>Pretraining examples</h2>${table([['Task', 'Style', 'Input', 'Target'], ...rows])}`;
}

/** The margins, and pairs from the best to the worst that was kept. */
export function pairsSection(summary: MineSummary, pairs: readonly PairRecord[]): Html {
  const rows = spread(pairs).map(({ expert, lay, margin }) => [...compared(expert, lay), margin?.toFixed(3)]);
  return html`<h2>Mined pairs</h2><div class="charts">${marginHistogram(summary)}</div>
    <p class="faint">From the best pair to the worst that was kept.</p>${table([['Expert', 'Lay', 'Margin'], ...rows], 2)}`;
}

/** What each part of the mix gave, and why pairs were left out. */
export function mixSection(rows: readonly MixRow[]): Html {
  const reasons = Object.entries(FAULTS) as [Fault, string][];
  const cells = rows.map(({ part, to, drawn, examples, faults }) => [
    part,
    to,
    ...[drawn, ...reasons.map(([fault]) => faults[fault] ?? 0), examples].map(formatCount),
  ]);
  return html`<h2>Fine-tuning mix</h2><p class="faint">The middle columns count the pairs that were left out, by the first reason found.</p>
    ${table([['Part', 'To', 'Pairs drawn', ...reasons.map(([, words]) => words), 'Examples'], ...cells], 2)}`;
}

/** The loss curves of one training stage. */
export function lossSection(title: string, { history, bestStep }: TrainingSummary): Html {
  type Line = [number, number][];
  const line = (lossOf: (point: (typeof history)[number]) => number | undefined): Line =>
    history.flatMap((point) => (lossOf(point) === undefined ? [] : [[point.step, lossOf(point)]])) as Line;
  const tasks = Object.keys(history[0].validationByTask ?? {}).sort();
  const total = { training: line(({ training }) => training), validation: line(({ validation }) => validation) };
  const byTask = Object.fromEntries(
    tasks.map((task) => [task, line(({ validationByTask }) => validationByTask?.[task])]),
  );
  return html`<h2>${title}</h2><p class="faint">Loss per token, in nats. The weights of step ${formatCount(bestStep)} were kept.</p>
    <div class="charts">${lossChart('Sum over tasks', total)}${tasks.length > 0 && lossChart('Validation by task', byTask)}</div>`;
}
