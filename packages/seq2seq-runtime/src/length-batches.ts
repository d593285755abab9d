/** Options of work that is done a batch at a time. */
export interface BatchOptions {
  /** Texts in one run of the model. Larger is faster, above all on CUDA, and takes more memory. Default 32. */
  readonly batchSize?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

/** Runs sequences in batches of like length, which wastes the least padding. Results keep the order of the input. */
export async function mapByLength<Result>(
  sequences: readonly number[][],
  run: (batch: number[][], indices: readonly number[]) => Promise<Result[]>,
  { batchSize = 32, signal, onProgress }: BatchOptions,
): Promise<Result[]> {
  if (!Number.isInteger(batchSize) || batchSize < 1) {
    throw new RangeError(`batchSize is ${batchSize}, but it must be a whole number from 1.`);
  }
  const order = [...sequences.keys()].sort((a, b) => sequences[b].length - sequences[a].length);
  const results = new Array<Result>(sequences.length);
  for (let start = 0; start < order.length; start += batchSize) {
    signal?.throwIfAborted();
    const rows = order.slice(start, start + batchSize);
    const batch = await run(
      rows.map((row) => sequences[row]),
      rows,
    );
    for (const [i, row] of rows.entries()) results[row] = batch[i];
    onProgress?.({ done: start + rows.length, total: order.length });
  }
  return results;
}
