import type { Style } from '@kba/corpus';
import { readJsonLines, readPairs, writeJsonLines } from '@kba/corpus/node';
import { createRewriter, type Rewriter } from '@kba/rewriter';
import type { Example } from '@kba/seq2seq-trainer';
import { createRandom } from '@kba/ssl-noise';
import { otherStyle, STYLES } from '@kba/umls-graph';
import { type Fault, findFault } from '../check-pair.js';
import { PipelineError } from '../errors.js';
import { listOf } from '../recipe/paths.js';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { detokenize } from '../tidy-text.js';
import { readCorpus } from './corpus.js';
import { holdOut } from './held-out.js';
import { formatCount, type Stage, type StageContext, tracked } from './stage.js';

type Part = NonNullable<Recipe['finetune']['mix']>[number];
type Pair = Record<Style, string>;

/** What one part of the mix gave in one direction. */
export interface MixRow {
  readonly part: string;
  readonly to: Style;
  /** The pairs that were drawn, the training examples that they gave, and why the others gave none. */
  readonly drawn: number;
  examples: number;
  readonly faults: Partial<Record<Fault, number>>;
}

async function pairsIn(file: string): Promise<Pair[]> {
  const rows = await readPairs(file);
  return rows.flatMap((row) => row.expert.flatMap((expert) => row.lay.map((lay) => ({ expert, lay }))));
}

const exampleOf = (pair: Pair, to: Style): Example => ({
  task: 'transfer',
  style: to,
  input: pair[otherStyle(to)],
  target: pair[to],
});

/** The pairs of a part as it trains on them: with their usual spacing, unless it is not checked. */
const tidied = (pairs: Pair[], { checked = true }: Part): Pair[] =>
  checked ? pairs.map(({ expert, lay }) => ({ expert: detokenize(expert), lay: detokenize(lay) })) : pairs;

async function pairsOf({ pairs, from }: Part, context: StageContext, glossary: Rewriter): Promise<Pair[]> {
  if (pairs) return pairsIn(pairs);
  if (from === 'mined') return readJsonLines(context.path(FILES.pairs));
  // Knowledge-base assimilation (Xu et al. 2022), with swaps that the glossary fits to the sentence's grammar.
  const texts = (await readCorpus(context)).flatMap(({ text, style }) => (style === 'expert' ? text : []));
  const rewrites = await glossary.rewriteAll(texts, { terms: 'replace' });
  return rewrites.map(({ input, output }) => ({ expert: input, lay: output }));
}

/** Draws and checks the pairs to fine-tune on. */
export const mixStage: Stage<MixRow[]> = {
  applies: ({ finetune }) => finetune.mix !== undefined,
  settings: ({ finetune: { mix, heldOut }, seed }) => [mix?.map(({ pairs, ...part }) => part), heldOut, seed],
  inputs: ({ finetune, score }) => [
    ...(finetune.mix?.flatMap(({ pairs }) => pairs ?? []) ?? []),
    score.pairs,
    ...listOf(finetune.validation ?? []),
  ],
  reads: ({ finetune }) =>
    finetune.mix?.flatMap(({ from }) => (from ? { mined: FILES.pairs, glossary: FILES.sentences }[from] : [])) ?? [],
  writes: [FILES.mix, FILES.heldOutMix],
  async run(context) {
    const { finetune, score, seed } = context.recipe;
    const given = finetune.validation ? await pairsIn(finetune.validation) : [];
    const tested = new Set(
      [...(await pairsIn(score.pairs)), ...given].flatMap(({ expert, lay }) => [expert, lay].map(detokenize)),
    );
    const glossary = await createRewriter();
    const [training, validation, rows] = [[] as Example[], [] as Example[], [] as MixRow[]];
    for (const part of finetune.mix ?? []) {
      const all = tidied(await pairsOf(part, context, glossary), part);
      const share = finetune.validation ? 0 : finetune.heldOut;
      const heldOut = new Set(holdOut(all, ({ expert }) => expert, { share, seed }).heldOut);
      for (const to of STYLES.filter((style) => part[style] > 0).reverse()) {
        const copiesOf = (pair: Pair): number => Math.floor(part[to] + createRandom(seed, to, pair.expert, pair.lay)());
        const drawn = all.filter((pair) => copiesOf(pair) > 0);
        const row: MixRow = {
          part: part.from ?? (part.pairs as string).split(/[\\/]/).slice(-2).join('/'),
          to,
          drawn: drawn.length,
          examples: 0,
          faults: {},
        };
        for (const pair of tracked(context, drawn, 'pairs', `${row.part} to ${to}`)) {
          const isTested = tested.has(detokenize(pair.expert)) || tested.has(detokenize(pair.lay));
          const fault = isTested
            ? 'tested'
            : part.checked !== false && (await findFault(pair, { to, maxSimilarity: part.maxSimilarity, glossary }));
          const example = exampleOf(pair, to);
          if (fault) row.faults[fault] = (row.faults[fault] ?? 0) + 1;
          else if (heldOut.has(pair)) validation.push(example);
          else for (let copy = copiesOf(pair); copy > 0; copy--, row.examples++) training.push(example);
        }
        rows.push(row);
      }
    }
    for (const to of STYLES) {
      const part = finetune.mix?.find((one) => one[to] > 0);
      if (part) for (const pair of tidied(given, part)) validation.push(exampleOf(pair, to));
    }
    if (training.length === 0) {
      throw new PipelineError(
        'KBA_NO_DATA',
        'No pair of finetune.mix passed the checks. Add pairs that differ in wording and agree in their facts.',
      );
    }
    await writeJsonLines(context.path(FILES.mix), training);
    await writeJsonLines(context.path(FILES.heldOutMix), validation);
    return rows;
  },
  describe(rows) {
    const total = (to: Style): string =>
      formatCount(rows.reduce((n, row) => n + (row.to === to ? row.examples : 0), 0));
    const left = rows.flatMap(({ faults }) => Object.values(faults)).reduce((a, b) => a + b, 0);
    return `${total('lay')} examples to lay and ${total('expert')} to expert, with ${formatCount(left)} pairs left out`;
  },
};
