import type { DeviceOptions } from '@kba/seq2seq-runtime';
import { createSession, type GraphSpec, padSequences, type Tensors } from '@kba/seq2seq-runtime/onnx';
import { inBatches } from '../batches.js';
import type { TokenExample } from '../examples.js';
import { logistic, multiply, subtract } from '../graph/arithmetic.js';
import { gradientOutputs, gradientsIn } from '../graph/gradients.js';
import { Graph } from '../graph/graph.js';
import { detach } from '../graph/layers.js';
import { GROUP, type MatchConfig, matchCnn } from '../models/match-cnn.js';
import type { Weights } from '../network.js';
import type { Discriminator } from './discriminator.js';

type Pairs = readonly Pick<TokenExample, 'source' | 'target'>[];

/** How well a discriminator tells people's rewrites from a machine's. */
export interface Verdict {
  /** The mean cross-entropy. Chance gives 0.693. */
  readonly loss: number;
  readonly accuracy: number;
}

/** A discriminator, compiled. Every call reads its weights as they are then. */
export interface Judge {
  /** The probability that a person wrote each target. */
  humanness(pairs: Pairs): Promise<number[]>;
  evaluate(human: Pairs, machine: Pairs): Promise<Verdict>;
  /** The same, and the gradient of the loss. */
  differentiate(human: Pairs, machine: Pairs): Promise<Verdict & { gradients: Weights }>;
  dispose(): Promise<void>;
}

const BATCH_SIZE = 64;

/** The graph that gives `logits`, and the one that also gives the gradients of the mean cross-entropy with `labels`. */
export function judgeGraphs(config: MatchConfig): [forward: GraphSpec, backward: GraphSpec] {
  const graph = new Graph();
  const logits = matchCnn(graph, config);
  const [labels, share] = [graph.input('labels', 'float32', logits.shape), graph.input('share', 'float32', [1])];
  // The cross-entropy's slope in a logit is the probability less the label.
  const slopes = detach(multiply(subtract(logistic(logits), labels), share));
  return [graph.build({ logits }), graph.build({ logits, ...gradientOutputs(multiply(logits, slopes)) })];
}

function feedsOf(pairs: Pairs): Tensors {
  const sides = (['source', 'target'] as const).flatMap((side) => {
    const groups = Math.ceil(Math.max(...pairs.map((pair) => pair[side].length)) / GROUP);
    // A last row of the full length sets the width, and is dropped again.
    const { ids, mask } = padSequences([...pairs.map((pair) => pair[side]), new Int32Array(groups * GROUP)], 0);
    return Object.entries({ Ids: ids, Mask: mask }).map(([name, { data }]) => [
      side + name,
      { data: data.subarray(0, -groups * GROUP), dims: [pairs.length, groups, GROUP] },
    ]);
  });
  return Object.fromEntries(sides);
}

/** The first `humans` logits are those of people's rewrites. */
function verdictOf(logits: readonly number[], humans: number): Verdict {
  const margins = logits.map((logit, i) => (i < humans ? logit : -logit));
  const losses = margins.map((margin) => Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin))));
  return {
    loss: losses.reduce((a, b) => a + b) / logits.length,
    accuracy: margins.filter((margin) => margin > 0).length / logits.length,
  };
}

/** Compiles a discriminator and its gradient. */
export async function createJudge({ config, weights }: Discriminator, options: DeviceOptions): Promise<Judge> {
  const graphs = judgeGraphs(config);
  const [forward, backward] = [await createSession(graphs[0], options), await createSession(graphs[1], options)];
  const logitsIn = ({ logits }: Tensors): number[] => [...(logits.data as Float32Array)];
  const logitsOf = (pairs: Pairs): Promise<number[]> =>
    inBatches(pairs, BATCH_SIZE, async (batch) =>
      logitsIn(await forward.run({ ...Object.fromEntries(weights), ...feedsOf(batch) })),
    );
  return {
    humanness: async (pairs) => (await logitsOf(pairs)).map((logit) => 1 / (1 + Math.exp(-logit))),
    evaluate: async (human, machine) => verdictOf(await logitsOf([...human, ...machine]), human.length),
    async differentiate(human, machine) {
      const count = human.length + machine.length;
      const outputs = await backward.run({
        ...Object.fromEntries(weights),
        ...feedsOf([...human, ...machine]),
        labels: { data: new Float32Array(count).fill(1, 0, human.length), dims: [count, 1] },
        share: { data: Float32Array.of(1 / count), dims: [1] },
      });
      return { ...verdictOf(logitsIn(outputs), human.length), gradients: gradientsIn(outputs, weights) };
    },
    async dispose() {
      await forward.dispose();
      await backward.dispose();
    },
  };
}
