import type { DeviceChoice } from '@kba/seq2seq-runtime';
import { createSession, padSequences, type Tensors } from '@kba/seq2seq-runtime/onnx';
import { dropoutMasks } from './dropout-masks.js';
import type { TokenExample } from './examples.js';
import { gradientOutputs, gradientsIn } from './graph/gradients.js';
import type { Precision } from './graph/graph.js';
import { lossGraph } from './loss-graph.js';
import type { Network, Weights } from './network.js';
import { createSourceEmbedder, type EmbeddingOptions, type SourceEmbedder } from './source-embedder.js';

/** A network's loss, compiled. Every call reads the network's weights as they are then. */
export interface Objective {
  readonly device: DeviceChoice;
  /** Each example's summed negative log-likelihood, without dropout. */
  evaluate(batch: readonly TokenExample[]): Promise<number[]>;
  /** The same with dropout drawn from `random`, if given, and the gradient of {@link lossByTask}'s sum. */
  differentiate(
    batch: readonly TokenExample[],
    random?: () => number,
  ): Promise<{ losses: number[]; gradients: Weights }>;
  dispose(): Promise<void>;
}

function totalByTask(batch: readonly TokenExample[], value: (row: number) => number): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [row, { task }] of batch.entries()) totals.set(task, (totals.get(task) ?? 0) + value(row));
  return totals;
}

/** Each task's mean loss per target token. Their sum is the total loss of Xu et al. 2022, eq. 1 and eq. 2. */
export function lossByTask(batch: readonly TokenExample[], losses: readonly number[]): Map<string, number> {
  const tokens = totalByTask(batch, (row) => batch[row].target.length);
  return totalByTask(batch, (row) => losses[row] / (tokens.get(batch[row].task) as number));
}

/** Compiles the loss of a network and its gradient. */
export async function createObjective(
  network: Network,
  options: EmbeddingOptions & { dropout: number; precision?: Precision },
  embedder: SourceEmbedder = createSourceEmbedder(network, options),
): Promise<Objective> {
  const { architecture, tokenizer, weights } = network;
  const { pad, start } = tokenizer.special;
  const fixed = { frozen: network.base?.weights, precision: options.precision };
  const plain = lossGraph(architecture, fixed);
  const noisy = lossGraph(architecture, { ...fixed, dropout: options.dropout > 0, differentiable: true });
  const backward = noisy.graph.build({ losses: noisy.losses, ...gradientOutputs(noisy.weighted) });
  const training = await createSession(backward, options);
  const evaluation = await createSession(plain.graph.build({ losses: plain.losses }), options);

  async function feedsOf(batch: readonly TokenExample[]): Promise<Tensors> {
    const source = padSequences(
      batch.map(({ source }) => source),
      pad,
    );
    const target = padSequences(
      batch.map(({ target }) => target),
      pad,
    );
    const previous = padSequences(
      batch.map(({ target }) => [start, ...target.subarray(0, -1)]),
      pad,
    );
    const tokens = totalByTask(batch, (row) => batch[row].target.length);
    const { data, dims } = target.mask;
    const shares = data.map((real, i) => {
      const { task, weight = 1 } = batch[Math.floor(i / dims[1])];
      return (real * weight) / (tokens.get(task) as number);
    });
    return {
      ...Object.fromEntries(weights),
      ...(await embedder.feedsFor(batch.map(({ source }) => source))),
      sourceIds: source.ids,
      sourceMask: source.mask,
      previousIds: previous.ids,
      targetIds: target.ids,
      weights: { data: shares, dims },
    };
  }

  const exampleLosses = (batch: readonly TokenExample[], { losses: { data, dims } }: Tensors): number[] =>
    batch.map(({ target }, row) =>
      (data as Float32Array).subarray(row * dims[1], row * dims[1] + target.length).reduce((a, b) => a + b, 0),
    );

  return {
    device: training.device,
    evaluate: async (batch) => exampleLosses(batch, await evaluation.run(await feedsOf(batch))),
    async differentiate(batch, random) {
      const feeds = await feedsOf(batch);
      const sizes = { batch: batch.length, source: feeds.sourceIds.dims[1], target: feeds.targetIds.dims[1] };
      const masks = dropoutMasks(noisy.graph.dropoutMasks, sizes, random ? options.dropout : 0, random ?? (() => 0));
      const outputs = await training.run({ ...feeds, ...masks });
      return { losses: exampleLosses(batch, outputs), gradients: gradientsIn(outputs, weights) };
    },
    async dispose() {
      await training.dispose();
      await evaluation.dispose();
      await embedder.dispose();
    },
  };
}
