import { writeJsonLines } from '@kba/corpus/node';
import { kba } from '@kba/kba-noise';
import { copy, deleteWords, type Example, mask, mix, switchWords } from '@kba/ssl-noise';
import { PipelineError } from '../errors.js';
import { FILES } from '../run-folder.js';
import { readCorpus } from './corpus.js';
import { readGraph } from './graph.js';
import { holdOut } from './held-out.js';
import { formatCount, type Stage, tracked } from './stage.js';

const SAMPLES = 3;

/** For each task, how many training examples it has, and a few from all over the corpus. */
export type NoiseSummary = Record<string, { count: number; samples: Example[] }>;

/** Writes the pretraining examples. */
export const noiseStage: Stage<NoiseSummary> = {
  settings: ({ noise, seed }) => [noise, seed],
  reads: [FILES.sentences, FILES.graph],
  writes: [FILES.noise, FILES.heldOutNoise],
  async run(context) {
    const { noise, seed } = context.recipe;
    const { rate } = noise;
    const graph = await readGraph(context);
    const known = {
      kba: kba(graph),
      mask: mask({ rate }),
      switch: switchWords({ rate }),
      delete: deleteWords({ rate }),
      copy: copy(),
    };
    const tasks = noise.tasks.map((name) => known[name]);
    const { kept, heldOut } = holdOut(await readCorpus(context), ({ text }) => text, { share: noise.heldOut, seed });
    if (noise.tasks.includes('kba') && !kept.some((sentence) => known.kba.apply(sentence))) {
      throw new PipelineError(
        'KBA_NO_DATA',
        `The kba task has no examples: ${context.path(FILES.graph)} has ${graph.edges.length} edges, and lists why each ` +
          'other concept was dropped. Give graph.lexicon terms that both corpora use, or take "kba" out of noise.tasks.',
      );
    }

    const summary: NoiseSummary = Object.fromEntries(noise.tasks.map((name) => [name, { count: 0, samples: [] }]));
    function* examples(): Generator<Example> {
      for (let epoch = 0; epoch < noise.draws; epoch++) {
        const sentences = tracked(context, kept, 'sentences', `draw ${epoch + 1} of ${noise.draws}`);
        for (const example of mix(sentences, { tasks, seed, epoch })) {
          const tally = summary[example.task];
          // Keeping the 1st, 2nd, 4th, 8th… example spreads the sample without knowing the total.
          if (Number.isInteger(Math.log2(++tally.count))) tally.samples = [...tally.samples, example].slice(-SAMPLES);
          yield example;
        }
      }
    }
    await writeJsonLines(context.path(FILES.noise), examples());
    await writeJsonLines(context.path(FILES.heldOutNoise), mix(heldOut, { tasks, seed }));
    return summary;
  },
  describe: (summary) =>
    `${Object.entries(summary)
      .map(([task, { count }]) => `${formatCount(count)} ${task}`)
      .join(', ')} examples`,
};
