import { KERNEL, RELAXED_KERNEL } from '../kernel.generated.js';
import type { NeighbourLists } from '../neighbours.js';
import { type Matrix, rowOf } from '../vectors.js';

interface Exports {
  configure(width: number, k: number, eightBits: boolean): void;
  prepare(side: number, isColumns: boolean): void;
  search(source: number, target: number): number;
}

/** A place in the kernel's memory for some rows of one side. */
export interface Block {
  /** The most rows that it holds. */
  readonly capacity: number;
  /** Copies in the rows from `first` up to `end`, or those that `order` lists there, with their neighbours so far. */
  load(matrix: Matrix, lists: NeighbourLists, first: number, end: number, order?: Int32Array): void;
  /** Copies the neighbours back. */
  store(lists: NeighbourLists): void;
}

/** The WebAssembly kernel. Its memory holds one block of each side, however large the sides are. */
export interface Kernel {
  readonly source: Block;
  readonly target: Block;
  /** Chooses how the blocks that are loaded from now on are screened. */
  useEightBits(eightBits: boolean): void;
  /** Compares the two blocks and updates the neighbours in both. Gives the number of pairs that passed the screen. */
  search(): number;
}

// The source block is read once for each panel of targets, so it is sized to stay in the L2 cache. Each source block
// is quantised once for each target block, so that is large.
const SOURCE_BYTES = 448 * 1024;
const TARGET_ROWS = 4096;
const PAGE = 65_536;

const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

let relaxed: boolean | undefined;
let compiled: Promise<WebAssembly.Module> | undefined;

/** Whether this engine has relaxed SIMD, as Node does from version 22. The search is faster with it. */
export function hasRelaxedSimd(): boolean {
  relaxed ??= WebAssembly.validate(bytesOf(RELAXED_KERNEL));
  return relaxed;
}

/** Starts a kernel for vectors of one size. */
export async function createKernel(dimensions: number, k: number): Promise<Kernel> {
  const width = Math.ceil(dimensions / 16) * 16;
  const memory = new WebAssembly.Memory({ initial: 1 });
  compiled ??= WebAssembly.compile(bytesOf(hasRelaxedSimd() ? RELAXED_KERNEL : KERNEL));
  const kernel = (await WebAssembly.instantiate(await compiled, { env: { memory } })).exports as unknown as Exports;
  const allocate = (size: number): number => memory.grow(Math.ceil(size / PAGE)) * PAGE;

  function createBlock(capacity: number, isColumns: boolean): Block & { address: number } {
    // The layout of `Side` in assembly/side.ts.
    const sizes = [
      ...[4 * width, 3.5 * width, 4 * k, 4 * k, 4, 4, 4, 4, 4].map((perRow) => perRow * capacity),
      7 * 128,
    ];
    const address = allocate(sizes.reduce((total, size) => total + size + 64, 64));
    const fields = sizes.map((_, i) =>
      sizes.slice(0, i).reduce((at, size) => at + Math.ceil(size / 64) * 64, address + 64),
    );
    const [vectors, , scores, indices] = fields.map((at) => at / 4);
    const ids = fields[8] / 4;
    let rows = 0;
    return {
      address,
      capacity,
      load(matrix, lists, first, end, order) {
        const [floats, integers] = [new Float32Array(memory.buffer), new Int32Array(memory.buffer)];
        rows = end - first;
        integers.set([...fields, rows], address / 4);
        const isOneRun = !order && width === dimensions;
        if (isOneRun) floats.set(matrix.data.subarray(first * width, end * width), vectors);
        for (let row = 0; row < rows; row++) {
          const id = order ? order[first + row] : first + row;
          integers[ids + row] = id;
          if (!isOneRun) floats.set(rowOf(matrix, id), vectors + row * width);
          for (let i = 0; i < k; i++) {
            floats[scores + row * k + i] = lists.cosines[id * k + i];
            integers[indices + row * k + i] = lists.indices[id * k + i];
          }
        }
        kernel.prepare(address, isColumns);
      },
      store(lists) {
        const [floats, integers] = [new Float32Array(memory.buffer), new Int32Array(memory.buffer)];
        for (let row = 0; row < rows; row++) {
          for (let i = 0, at = integers[ids + row] * k; i < k; i++) {
            lists.cosines[at + i] = floats[scores + row * k + i];
            lists.indices[at + i] = integers[indices + row * k + i];
          }
        }
      },
    };
  }

  const source = createBlock(8 * Math.min(64, Math.ceil(SOURCE_BYTES / (8 * 3.5 * width))), false);
  const target = createBlock(TARGET_ROWS, true);
  return {
    source,
    target,
    useEightBits: (eightBits) => kernel.configure(width, k, eightBits),
    search: () => kernel.search(source.address, target.address),
  };
}
