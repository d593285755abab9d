import { writeJsonLines } from '@kba/corpus/node';
import type { Example } from '@kba/ssl-noise';
import { drawExamples } from '../draw-examples.js';
import { PipelineError } from '../errors.js';
import { listOf } from '../recipe/paths.js';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { createTasks } from '../tasks.js';
import { readCorpus } from './corpus.js';
import { readGraph } from './graph.js';
import { holdOut } from './held-out.js';
import { formatCount, type Stage } from './stage.js';

const SAMPLES = 3;

/** For each task, how many training examples it has, and a few from all over the corpus. */
export type NoiseSummary = Record<string, { count: number; samples: Example[] }>;

/** Whether a recipe trains on noise. */
export const drawsNoise = ({ pretrain, finetune }: Recipe): boolean =>
  pretrain.steps > 0 || finetune.rehearse.length > 0;

/** Writes the pretraining examples. */
export const noiseStage: Stage<NoiseSummary> = {
  applies: drawsNoise,
  settings: ({ noise: { modules, ...noise }, seed }) => [noise, seed],
  inputs: ({ noise }) => listOf(noise.modules ?? []),
  reads: [FILES.sentences, FILES.graph],
  writes: [FILES.noise, FILES.heldOutNoise],
  async run(context) {
    const { noise, seed } = context.recipe;
    const [graph, corpus] = [await readGraph(context), await readCorpus(context)];
    const { lexicon, glossary, file } = context.recipe.graph;
    const hasTerms =
      lexicon.length > 0 || glossary || file || graph.edges.length > 0 || corpus.some(({ mentions }) => mentions);
    const names = noise.tasks.filter((name) => name !== 'kba' || hasTerms || noise.tasks.length === 1);
    if (names.length < noise.tasks.length)
      context.warn(
        `There is no lexicon, so the kba task is left out. To add it, review ${FILES.proposed} and give it as graph.file.`,
      );
    const tasks = await createTasks(names, { ...noise, graph, modules: listOf(noise.modules ?? []) });
    const { kept, heldOut } = holdOut(corpus, ({ text }) => text, { share: noise.heldOut, seed });

    const summary: NoiseSummary = Object.fromEntries(names.map((name) => [name, { count: 0, samples: [] }]));
    function* examples(): Generator<Example> {
      let done = 0;
      for (let epoch = 0; epoch < noise.draws; epoch++) {
        for (const example of drawExamples(kept, { tasks, seed, epoch, graph, minPerEdge: noise.minPerEdge })) {
          if (done++ % 4096 === 0) {
            context.signal?.throwIfAborted();
            context.progress({
              done,
              total: Math.max(done, noise.draws * kept.length * tasks.length),
              unit: 'examples',
            });
          }
          const tally = summary[example.task];
          // Keeping the 1st, 2nd, 4th, 8th… example spreads the sample without knowing the total.
          if (Number.isInteger(Math.log2(++tally.count))) tally.samples = [...tally.samples, example].slice(-SAMPLES);
          yield example;
        }
      }
      const idle = names.find((name) => summary[name].count === 0);
      if (!idle) return;
      const advice =
        idle === 'kba'
          ? `: ${context.path(FILES.graph)} has ${graph.edges.length} edges, and lists why each other concept was dropped. Give graph.lexicon terms that both corpora use, or take`
          : '. Take';
      throw new PipelineError('KBA_NO_DATA', `The ${idle} task has no examples${advice} "${idle}" out of noise.tasks.`);
    }
    await writeJsonLines(context.path(FILES.noise), examples());
    await writeJsonLines(context.path(FILES.heldOutNoise), drawExamples(heldOut, { tasks, seed }));
    return summary;
  },
  describe: (summary) =>
    `${Object.entries(summary)
      .map(([task, { count }]) => `${formatCount(count)} ${task}`)
      .join(', ')} examples`,
};
