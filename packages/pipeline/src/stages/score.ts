import type { Style } from '@kba/corpus';
import { readJsonLines, writeText } from '@kba/corpus/node';
import {
  type Classifier,
  checkFacts,
  nltkBleu,
  perplexity,
  type SariScore,
  type Score,
  sari,
  styleAccuracy,
  tokenize13a,
  trainClassifier,
  trainLanguageModel,
} from '@kba/style-metrics';
import { createSwapper } from '@kba/umls-graph';
import { FILES } from '../run-folder.js';
import { type CorpusSentence, readCorpus } from './corpus.js';
import { readGraph } from './graph.js';
import type { RewriteRecord } from './rewrite.js';
import { formatCount, type Stage } from './stage.js';

/** The scores of one system in one direction. */
export interface SystemScores {
  readonly to: Style;
  /** `copy` is the input unchanged, and `graph` is the input with the graph's terms swapped. */
  readonly system: 'model' | 'graph' | 'copy';
  readonly styleAccuracy: Score;
  /** Against the input. */
  readonly bleu: Score;
  readonly perplexity: Score;
  readonly sari: SariScore;
  /** The share of outputs that equal their input. */
  readonly unchanged: number;
  /** The share of outputs in which the fact check finds an error. */
  readonly factErrors: number;
}

// Small corpora need more passes than fastText's five to give the classifier this many updates.
const CLASSIFIER_UPDATES = 100_000;

/** The style classifier of a run. */
export const classifierOf = (corpus: readonly CorpusSentence[], seed: number): Classifier =>
  trainClassifier(corpus, { seed, epochs: Math.max(5, Math.ceil(CLASSIFIER_UPDATES / corpus.length)) });

/** A text as a run's language model reads it. */
export const forLanguageModel = (text: string): string => tokenize13a(text.toLowerCase()).join(' ');

/** Scores the rewrites as Xu et al. 2022 do, and with SARI, beside two baselines. */
export const scoreStage: Stage<SystemScores[]> = {
  settings: ({ seed }) => seed,
  reads: [FILES.rewrites, FILES.sentences, FILES.graph],
  writes: [FILES.scores],
  async run(context) {
    const corpus = await readCorpus(context);
    const rewrites = await readJsonLines<RewriteRecord>(context.path(FILES.rewrites));
    const classifier = classifierOf(corpus, context.recipe.seed);
    const seen = corpus.map(({ text }) => forLanguageModel(text));
    const languageModel = trainLanguageModel(seen);
    const swap = createSwapper(await readGraph(context));

    const trainedOn = new Set(seen);
    const leaked = rewrites.filter(({ input }) => trainedOn.has(forLanguageModel(input))).length;
    if (leaked > 0)
      context.warn(`${formatCount(leaked)} test sentences are also in the corpus, which flatters the scores.`);

    const scores = [...new Set(rewrites.map(({ to }) => to))].flatMap((to) => {
      const rows = rewrites.filter((row) => row.to === to);
      const inputs = rows.map(({ input }) => input);
      const systems = {
        model: rows.map(({ output }) => output),
        graph: inputs.map((input) => swap(input, { to }).text),
        copy: inputs,
      };
      return Object.entries(systems).map(([system, outputs]): SystemScores => {
        const share = (holds: (input: string, output: string) => boolean): number =>
          outputs.filter((output, i) => holds(inputs[i], output)).length / outputs.length;
        return {
          to,
          system: system as SystemScores['system'],
          styleAccuracy: styleAccuracy(outputs, classifier, to),
          bleu: nltkBleu(
            outputs,
            inputs.map((input) => [input]),
          ),
          perplexity: perplexity(outputs.map(forLanguageModel), languageModel),
          sari: sari(
            inputs,
            outputs,
            rows.map(({ references }) => references),
          ),
          unchanged: share((input, output) => input === output),
          factErrors: share((input, output) => checkFacts(input, output).some(({ severity }) => severity === 'error')),
        };
      });
    });
    await writeText(
      context.path(FILES.scores),
      `${JSON.stringify({ format: 'kba-scores', version: 1, scores }, null, 2)}\n`,
    );
    return scores;
  },
  describe: (scores) =>
    scores
      .filter(({ system }) => system === 'model')
      .map(({ to, sari }) => `SARI ${sari.score.toFixed(1)} to ${to}`)
      .join(', '),
};

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** The scores as rows of text under a header. The first two columns are names, and the rest numbers. */
export function scoreTable(scores: readonly SystemScores[]): string[][] {
  return [
    ['To', 'System', 'Style accuracy', 'BLEU', 'Perplexity', 'SARI', 'SARI add', 'Unchanged', 'Fact errors'],
    ...scores.map((row) => [
      row.to,
      row.system,
      percent(row.styleAccuracy.score),
      ...[row.bleu.score, row.perplexity.score, row.sari.score, row.sari.add].map((value) => value.toFixed(1)),
      percent(row.unchanged),
      percent(row.factErrors),
    ]),
  ];
}
