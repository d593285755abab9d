import type { DeviceChoice, DeviceOptions } from './device.js';
import type { BatchOptions } from './length-batches.js';
import type { GraphSpec } from './onnx/serialize.js';
import { createSession } from './onnx/session.js';
import { selectRows, type Tensor } from './onnx/tensor.js';

/** Vectors of length 1 in one row-major array. */
interface Matrix {
  readonly data: Float32Array;
  readonly dimensions: number;
}

/** Each row's nearest rows of the other side, best first. Both arrays are [rows, k]. */
interface Lists {
  readonly k: number;
  readonly indices: Int32Array;
  readonly cosines: Float32Array;
}

type Work = Pick<BatchOptions, 'signal' | 'onProgress'>;

/** An exact nearest-neighbour search, in the shape that `@kba/margin-miner` takes as `search`. */
export interface Search {
  (source: Matrix, target: Matrix, options: Work & { k: number }): Promise<{ forward: Lists; backward: Lists }>;
  readonly device: DeviceChoice;
  dispose(): Promise<void>;
}

/** Options of {@link createSearch}. */
export interface SearchOptions extends DeviceOptions {
  /** Rows of each side in one run, which holds their square in float32. Default 2,048, or 16,384 on CUDA. */
  readonly blockSize?: number;
}

/** Candidates beyond `k`. With too few, many rows need a second pass. */
const SPARE = 8;
/** The most candidates that a later pass holds at once. */
const MOST_CANDIDATES = 1 << 22;

const rowCount = ({ data, dimensions }: Matrix): number => data.length / dimensions;

/** The best cosines of a block of each side with the other. */
export function searchGraph(): GraphSpec {
  const sides = [
    { name: 'forward', input: 'source', axis: 1, shape: ['source', 'forward_k'] },
    { name: 'backward', input: 'target', axis: 0, shape: ['backward_k', 'target'] },
  ];
  return {
    inputs: sides.flatMap(({ name, input }) => [
      { name: input, type: 'float32', shape: [input, 'dimensions'] },
      { name: `${name}_k`, type: 'int64', shape: [1] },
    ]),
    outputs: sides.flatMap(({ name, shape }) => [
      { name: `${name}_cosines`, type: 'float32', shape },
      { name: `${name}_indices`, type: 'int64', shape },
    ]),
    nodes: [
      { op: 'Transpose', inputs: ['target'], outputs: ['columns'] },
      { op: 'MatMul', inputs: ['source', 'columns'], outputs: ['cosines'] },
      ...sides.map(({ name, axis }) => ({
        op: 'TopK',
        inputs: ['cosines', `${name}_k`],
        outputs: [`${name}_cosines`, `${name}_indices`],
        attributes: { axis },
      })),
    ],
    initializers: new Map(),
  };
}

function listsOf(rows: number, k: number): Lists {
  return { k, indices: new Int32Array(rows * k), cosines: new Float32Array(rows * k).fill(Number.NEGATIVE_INFINITY) };
}

/** Puts a neighbour in its place in a row's list, and says whether it has one. Equal cosines go to the lower index. */
function offer({ k, indices, cosines }: Lists, row: number, index: number, cosine: number): boolean {
  const end = (row + 1) * k;
  let place = end;
  while (
    place > end - k &&
    (cosines[place - 1] < cosine || (cosines[place - 1] === cosine && indices[place - 1] > index))
  )
    place--;
  if (place === end) return false;
  indices.copyWithin(place + 1, place, end - 1)[place] = index;
  cosines.copyWithin(place + 1, place, end - 1)[place] = cosine;
  return true;
}

function cosineOf(a: Matrix, row: number, b: Matrix, other: number): number {
  let sum = 0;
  for (let i = 0; i < a.dimensions; i++) sum += a.data[row * a.dimensions + i] * b.data[other * a.dimensions + i];
  return Math.fround(sum);
}

function blockOf({ data, dimensions }: Matrix, first: number, size: number): Tensor {
  const values = data.slice(first * dimensions, (first + size) * dimensions); // ONNX Runtime takes no shared memory.
  return { data: values, dims: [values.length / dimensions, dimensions] };
}

/** A search on ONNX Runtime's MatMul and TopK. It is for CUDA: on a CPU, the miner's own search is faster. */
export async function createSearch(options: SearchOptions = {}): Promise<Search> {
  if (options.blockSize !== undefined && !(Number.isInteger(options.blockSize) && options.blockSize >= 1)) {
    throw new RangeError(`blockSize is ${options.blockSize}, but it must be a whole number from 1.`);
  }
  const session = await createSession(searchGraph(), options);
  const onCuda = session.device.name === 'cuda';
  const size = options.blockSize ?? (onCuda ? 16_384 : 2048);

  /** The best of each direction by the device's cosines. */
  async function screen(source: Matrix, target: Matrix, counts: readonly number[], work: Work): Promise<Lists[]> {
    const [sources, targets] = [rowCount(source), rowCount(target)];
    const lists = [listsOf(sources, Math.min(counts[0], targets)), listsOf(targets, Math.min(counts[1], sources))];
    let done = 0;
    for (let row = 0; row < sources; row += size) {
      const rows = blockOf(source, row, size);
      for (let column = 0; column < targets; column += size) {
        await new Promise(setImmediate);
        work.signal?.throwIfAborted();
        const columns = blockOf(target, column, size);
        const [firsts, lengths] = [
          [row, column],
          [rows.dims[0], columns.dims[0]],
        ];
        const ks = lists.map(({ k }, side) => Math.min(k, lengths[1 - side]));
        const [forward_k, backward_k] = ks.map((k) => ({ data: BigInt64Array.of(BigInt(k)), dims: [1] }));
        const found = await session.run({ source: rows, target: columns, forward_k, backward_k });
        for (const [side, name] of ['forward', 'backward'].entries()) {
          const [cosines, indices] = [found[`${name}_cosines`].data as Float32Array, found[`${name}_indices`].data];
          for (let i = 0; i < lengths[side]; i++) {
            for (let rank = 0; rank < ks[side]; rank++) {
              const at = side === 0 ? i * ks[side] + rank : rank * lengths[side] + i;
              if (!offer(lists[side], firsts[side] + i, firsts[1 - side] + Number(indices[at]), cosines[at])) break;
            }
          }
        }
        done += lengths[0] * lengths[1];
        work.onProgress?.({ done, total: sources * targets });
      }
    }
    return lists;
  }

  /** Scores candidates again in float64. A row whose true neighbours may lie beyond them is screened for more. */
  async function settle(from: Matrix, to: Matrix, candidates: Lists, k: number, { signal }: Work): Promise<Lists> {
    // CUDA may multiply in TF32, which keeps 10 bits of each factor.
    const error = from.dimensions * 2 ** -23 + (onCuda ? 2 ** -9 : 0);
    const [lists, unsure] = [listsOf(rowCount(from), Math.min(k, candidates.k)), [] as number[]];
    for (let row = 0; row < rowCount(from); row++) {
      if (row % 1024 === 0) await new Promise(setImmediate);
      signal?.throwIfAborted();
      const mayMatter = (rank: number): boolean =>
        candidates.cosines[row * candidates.k + rank] + error >= lists.cosines[(row + 1) * lists.k - 1];
      let rank = 0;
      for (; rank < candidates.k && mayMatter(rank); rank++) {
        const index = candidates.indices[row * candidates.k + rank];
        offer(lists, row, index, cosineOf(from, row, to, index));
      }
      if (rank === candidates.k && rank < rowCount(to)) unsure.push(row);
    }
    const count = 8 * candidates.k;
    while (unsure.length > 0) {
      const rows = unsure.splice(0, Math.ceil(MOST_CANDIDATES / count));
      const some = {
        ...from,
        data: selectRows({ data: from.data, dims: [rowCount(from), from.dimensions] }, rows).data as Float32Array,
      };
      const [more] = await screen(some, to, [count, 1], { signal });
      const settled = await settle(some, to, more, k, { signal });
      for (const [i, row] of rows.entries()) {
        lists.indices.set(settled.indices.subarray(i * lists.k, (i + 1) * lists.k), row * lists.k);
        lists.cosines.set(settled.cosines.subarray(i * lists.k, (i + 1) * lists.k), row * lists.k);
      }
    }
    return lists;
  }

  const search = async (source: Matrix, target: Matrix, { k, ...work }: Work & { k: number }): ReturnType<Search> => {
    const [forward, backward] = await screen(source, target, [k + SPARE, k + SPARE], work);
    return {
      forward: await settle(source, target, forward, k, work),
      backward: await settle(target, source, backward, k, work),
    };
  };
  return Object.assign(search, { device: session.device, dispose: () => session.dispose() });
}
