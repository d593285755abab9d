import { readJsonLines } from '@kba/corpus/node';
import { type Example, transferExamples } from '@kba/seq2seq-trainer';
import { createRandom } from '@kba/ssl-noise';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { holdOut } from './held-out.js';
import type { PairRecord } from './mine.js';
import type { StageContext } from './stage.js';

/** The examples to train on and to hold out: the mix, or else the mined pairs as in Xu et al. 2022, eq. 2. */
export const pairExamples = {
  reads: ({ finetune }: Recipe): string[] => (finetune.mix ? [FILES.mix, FILES.heldOutMix] : [FILES.pairs]),

  async load({ recipe: { finetune, seed }, path }: StageContext): Promise<Example[][]> {
    if (finetune.mix)
      return Promise.all([FILES.mix, FILES.heldOutMix].map((file) => readJsonLines<Example>(path(file))));
    const pairs = (await readJsonLines<PairRecord>(path(FILES.pairs))).map(({ expert, lay }) => ({ expert, lay }));
    const { kept, heldOut } = holdOut(pairs, ({ expert }) => expert, { share: finetune.heldOut, seed });
    // A smaller share is part of a larger one, and all hold out the same pairs.
    const used = kept.filter(({ expert }) => createRandom(seed, 'share', expert)() < (finetune.share ?? 1));
    return [used, heldOut].map((some) => [...transferExamples(some)]);
  },
};
