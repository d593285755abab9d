import { dirname } from 'node:path';
import { edgeRecall } from '@kba/kba-noise';
import { loadModel } from '@kba/seq2seq-runtime';
import { STYLES, type Style } from '@kba/umls-graph';
import { FILES } from '../run-folder.js';
import { readCorpus } from './corpus.js';
import { EXPORTED } from './export.js';
import { readGraph } from './graph.js';
import { readTestPairs, rewriteFitting } from './rewrite.js';
import { formatCount, type Stage } from './stage.js';

/** The edge recall of one direction, over the edges that could be tried. */
export interface RecallSummary {
  readonly to: Style;
  readonly recall: number;
  readonly edges: number;
}

/** Of a larger graph, this many edges at even steps are tried. */
const MOST_EDGES = 500;

/** Measures how many of the graph's edges the model swaps in the test sentences. */
export const recallStage: Stage<RecallSummary[]> = {
  settings: ({ score, seed }) => [score.to, seed],
  inputs: ({ score }) => [score.pairs],
  reads: [FILES.graph, FILES.sentences, ...EXPORTED],
  writes: [],
  async run(context) {
    const { recipe, path, compute } = context;
    const whole = await readGraph(context);
    const step = Math.ceil(whole.edges.length / MOST_EDGES);
    // The other edges still say where terms stand.
    const others = whole.edges.flatMap((edge, i) => (i % step === 0 ? [] : { ...edge, reason: 'rejected' as const }));
    const graph = { edges: whole.edges.filter((_, i) => i % step === 0), dropped: [...whole.dropped, ...others] };
    const seen = new Set((await readCorpus(context)).map(({ text }) => text));
    const unseen = (await readTestPairs(recipe.score.pairs))
      .flatMap((pair) => STYLES.map((style) => ({ text: pair[style][0], style })))
      .filter(({ text }) => !seen.has(text));
    const model = await loadModel(dirname(path(FILES.model)), compute);
    const summary: RecallSummary[] = [];
    try {
      for (const to of new Set(recipe.score.to)) {
        const sentences = unseen.filter(({ text }) => model.fits(text));
        const { recall, edges } = await edgeRecall(graph, sentences, {
          to,
          seed: recipe.seed,
          rewrite: (inputs) => rewriteFitting(model, inputs, to, context),
        });
        if (edges.length > 0) summary.push({ to, recall, edges: edges.length });
      }
    } finally {
      await model.dispose();
    }
    return summary;
  },
  describe: (summary) =>
    summary
      .map(({ to, recall, edges }) => `${(100 * recall).toFixed(1)}% of ${formatCount(edges)} edges swapped to ${to}`)
      .join(', ') || 'no edge to try',
};
