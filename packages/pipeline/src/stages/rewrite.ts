import { dirname } from 'node:path';
import type { Style } from '@kba/corpus';
import { readPairs, writeJsonLines } from '@kba/corpus/node';
import { loadModel, type Model } from '@kba/seq2seq-runtime';
import { otherStyle } from '@kba/umls-graph';
import { PipelineError } from '../errors.js';
import { FILES } from '../run-folder.js';
import { EXPORTED } from './export.js';
import { formatCount, type Stage, type StageContext } from './stage.js';

/** A line of `rewrites.jsonl`. */
export interface RewriteRecord {
  readonly to: Style;
  readonly input: string;
  readonly output: string;
  readonly references: readonly string[];
}

/** Reads the sentences to score on. */
export async function readTestPairs(file: string): ReturnType<typeof readPairs> {
  const pairs = await readPairs(file);
  if (pairs.length === 0) throw new PipelineError('KBA_NO_DATA', `${file}: there is no pair to score on. Add some.`);
  return pairs;
}

/** Decodes greedily. A sentence that is too long for the model comes back unchanged. */
export async function rewriteFitting(
  model: Model,
  inputs: readonly string[],
  to: Style,
  { signal, progress }: StageContext,
): Promise<string[]> {
  const fitting = inputs.filter((input) => model.fits(input));
  const hypotheses = await model.generate(fitting, {
    style: to,
    signal,
    onProgress: (counts) => progress({ ...counts, unit: 'sentences', detail: `to ${to}` }),
  });
  const outputs = new Map(fitting.map((input, i) => [input, hypotheses[i][0].text]));
  return inputs.map((input) => outputs.get(input) ?? input);
}

/** Rewrites the test sentences with the exported model alone, so that the scores are the model's own. */
export const rewriteStage: Stage<{ sentences: number; device: string }> = {
  settings: ({ score }) => score.to,
  inputs: ({ score }) => [score.pairs],
  reads: EXPORTED,
  writes: [FILES.rewrites],
  async run(context) {
    const { recipe, path, compute, warn } = context;
    const pairs = await readTestPairs(recipe.score.pairs);
    const model = await loadModel(dirname(path(FILES.model)), compute);
    const records: RewriteRecord[][] = [];
    try {
      for (const to of new Set(recipe.score.to)) {
        const inputs = pairs.map((pair) => pair[otherStyle(to)][0]);
        const outputs = await rewriteFitting(model, inputs, to, context);
        records.push(inputs.map((input, i) => ({ to, input, output: outputs[i], references: pairs[i][to] })));
        const tooLong = inputs.filter((input) => !model.fits(input)).length;
        if (tooLong > 0)
          warn(
            `${formatCount(tooLong)} ${otherStyle(to)} sentences are over model.maxLength, and are scored as unchanged.`,
          );
      }
    } finally {
      await model.dispose();
    }
    await writeJsonLines(path(FILES.rewrites), records.flat());
    return { sentences: records.flat().length, device: model.device.name };
  },
  describe: ({ sentences, device }) => `${formatCount(sentences)} sentences, on ${device}`,
};
