import { KERNEL_BASE64 } from './kernel.generated.js';
import type { NeighbourLists } from './neighbours.js';
import { type Matrix, rowCount } from './vectors.js';

interface Exports {
  configure(width: number, k: number): void;
  prepare(side: number, panel: number): void;
  search(source: number, target: number): void;
}

/** A place in the kernel's memory for some rows of one side. */
export interface Block {
  /** The most rows that it holds. */
  readonly capacity: number;
  /** Copies in the rows from `first` on, with their neighbours so far. */
  load(matrix: Matrix, lists: NeighbourLists, first: number): void;
  /** Copies the neighbours back. */
  store(lists: NeighbourLists): void;
}

/** The WebAssembly kernel. Its memory holds one block of each side, however large the sides are. */
export interface Kernel {
  readonly source: Block;
  readonly target: Block;
  /** Compares the two blocks, and updates the neighbours in both. */
  search(): void;
}

// The source block is read once for each panel of targets, so it is sized to stay in the L2 cache.
const SOURCE_BYTES = 256 * 1024;
const TARGET_ROWS = 4096;
const PAGE = 65_536;

/** Starts a kernel for vectors of one size. */
export async function createKernel(dimensions: number, k: number): Promise<Kernel> {
  const width = Math.ceil(dimensions / 4) * 4;
  const memory = new WebAssembly.Memory({ initial: 1 });
  const bytes = Uint8Array.from(atob(KERNEL_BASE64), (character) => character.charCodeAt(0));
  const kernel = (await WebAssembly.instantiate(bytes, { env: { memory } })).instance.exports as unknown as Exports;
  kernel.configure(width, k);

  function allocate(size: number): number {
    return memory.grow(Math.ceil(size / PAGE)) * PAGE;
  }

  function createBlock(capacity: number, panel: number): Block & { address: number } {
    const address = allocate(32);
    const sizes = [4 * width, 2 * width, 4 * k, 4 * k, 4].map((perRow) => perRow * capacity);
    const fields = [...sizes, 128].map(allocate); // The layout of `Side` in assembly/kernel.ts.
    const [vectors, , scores, indices] = fields;
    let [first, rows] = [0, 0];
    return {
      address,
      capacity,
      load(matrix, lists, start) {
        [first, rows] = [start, Math.min(capacity, rowCount(matrix) - start)];
        new Int32Array(memory.buffer, address).set([...fields, first, rows]);
        const padded = new Float32Array(memory.buffer, vectors);
        for (let row = 0; row < rows; row++) {
          padded.set(matrix.data.subarray((first + row) * dimensions, (first + row + 1) * dimensions), row * width);
        }
        new Float32Array(memory.buffer, scores).set(lists.cosines.subarray(first * k, (first + rows) * k));
        new Int32Array(memory.buffer, indices).set(lists.indices.subarray(first * k, (first + rows) * k));
        kernel.prepare(address, panel);
      },
      store(lists) {
        lists.cosines.set(new Float32Array(memory.buffer, scores, rows * k), first * k);
        lists.indices.set(new Int32Array(memory.buffer, indices, rows * k), first * k);
      },
    };
  }

  const source = createBlock(4 * Math.min(128, Math.ceil(SOURCE_BYTES / (8 * width))), 4);
  const target = createBlock(TARGET_ROWS, 8);
  return { source, target, search: () => kernel.search(source.address, target.address) };
}
