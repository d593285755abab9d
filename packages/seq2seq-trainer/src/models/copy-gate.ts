import {
  add,
  equals,
  exp,
  log,
  matMul,
  multiply,
  negate,
  relu,
  sigmoid,
  subtract,
  swapLast,
} from '../graph/arithmetic.js';
import type { Dim, Value } from '../graph/graph.js';
import { affine, linear, scatterAdd, softmax } from '../graph/layers.js';
import { expand, reshape, shift, slice, sum, withFirst } from '../graph/shapes.js';
import type { Prediction } from './architecture.js';

/** What the copy gate sees. */
export interface CopyContext {
  /** The decoder's last states: [batch, target, hidden]. */
  readonly states: Value;
  /** The decoder's input ids so far, start token first: [batch, positions]. The last `target` of them are new. */
  readonly history: Value;
  /** The position of the first new id. */
  readonly offset: Dim;
  /** [batch, source], with the start token in place of the style token. */
  readonly sourceIds: Value;
  /** [batch, source, hidden]. */
  readonly keys: Value;
  /** [batch, 1, 1, source]. */
  readonly bias: Value;
}

// Keeps the logarithm finite where both the generator and the pointer give a token nothing.
const FLOOR = 1e-20;

function cumulativeSum(x: Value, axis: number): Value {
  return x.graph.node('CumSum', [x, x.graph.constant(Int32Array.of(axis), [])], x.shape);
}

/**
 * Cues that tell the pointer where a copy would go on, each 0 or 1 for every [batch, target, source]. A plain pointer
 * needs thousands of steps to discover them, and on a small corpus it memorises the sentences first.
 */
function copyCues({ history, offset, sourceIds, states }: CopyContext): Value[] {
  const { graph } = history;
  const column = (ids: Value): Value => graph.node('Unsqueeze', [ids, graph.sizes([2])], [...ids.shape, 1]);
  const row = reshape(sourceIds, [sourceIds.shape[0], 1, sourceIds.shape[1]]);
  const written = equals(column(history), row);
  // The source token follows the last one, two or three tokens that were written.
  const afterOne = shift(written, [2]);
  const afterTwo = multiply(afterOne, shift(afterOne, [1, 2]));
  const afterThree = multiply(afterOne, shift(afterTwo, [1, 2]));
  // The nth occurrence of a token in the source is used up once that token has been written n times.
  const twins = equals(column(sourceIds), row);
  const occurrence = sum(graph.node('Trilu', [twins], twins.shape), [1]);
  const owed = relu(subtract(occurrence, cumulativeSum(written, 1)));
  const unused = graph.node('Sign', [owed], owed.shape);
  return [afterOne, afterTwo, afterThree, unused].map((cue) => slice(cue, 1, offset, states.shape[1]));
}

/** Mixes a generator's distribution with a pointer into the source (See, Liu and Manning 2017, eq. 9). */
export function withCopyGate(predict: (states: Value) => Prediction, context: CopyContext): Prediction {
  const { states, sourceIds, keys, bias } = context;
  const { graph } = states;
  const [batch, target, hidden] = states.shape as [Dim, Dim, number];
  const source = sourceIds.shape[1];
  const strength = (name: string, start: number): Value =>
    affine(
      states,
      graph.parameter(`${name}.weight`, [1, hidden], { constant: 0 }),
      graph.parameter(`${name}.bias`, [1], { constant: start }),
    ); // [batch, target, 1]

  let scores = multiply(matMul(linear(states, 'copy.query', hidden), swapLast(keys)), hidden ** -0.5);
  for (const [i, cue] of copyCues(context).entries()) scores = add(scores, multiply(cue, strength(`copy.cue.${i}`, 3)));
  const pointer = softmax(add(scores, reshape(bias, [batch, 1, source]))); // [batch, target, source]

  // The gate and the generator see what the pointer would copy: that decides whether a term changes, and into what.
  const pointedAt = matMul(pointer, keys);
  const evidence = relu(add(linear(states, 'copy.gate.state', hidden), linear(pointedAt, 'copy.gate.source', hidden)));
  const gate = linear(evidence, 'copy.gate.output', 1);
  const generator = predict(add(states, linear(evidence, 'copy.context', hidden)));
  const [generate, copy] = [sigmoid(gate), multiply(pointer, sigmoid(negate(gate)))];
  const sourceRow = reshape(sourceIds, [batch, 1, source]);
  return {
    logProbabilityOf(ids) {
      const copied = sum(multiply(copy, equals(reshape(ids, [batch, target, 1]), sourceRow)), [-1]);
      return log(add(add(multiply(exp(generator.logProbabilityOf(ids)), generate), copied), FLOOR));
    },
    logProbabilities() {
      const generated = multiply(exp(generator.logProbabilities()), generate);
      return log(add(scatterAdd(generated, expand(sourceRow, copy.shape), copy, -1), FLOOR));
    },
  };
}

/** The encoder's part of a {@link CopyContext}. `embed` gives the embeddings of ids. */
export function copySource(
  ids: Value,
  memory: Value,
  startId: number,
  embed: (ids: Value) => Value,
): Pick<CopyContext, 'sourceIds' | 'keys'> {
  const hidden = memory.shape[2] as number;
  const sourceIds = withFirst(ids, startId);
  // A key holds its own token, so that a swap depends on the term and not on the sentence around it. It also holds the
  // token before it, so that after a swap the pointer finds what follows the term, whatever that is.
  const previous = linear(embed(shift(sourceIds, [1])), 'copy.previous', hidden);
  return { sourceIds, keys: add(add(linear(memory, 'copy.key', hidden), embed(sourceIds)), previous) };
}
