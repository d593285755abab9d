/** Vectors that cannot be mined. The message names the row or the counts, and the fix. */
export class VectorError extends Error {
  override readonly name = 'VectorError';
  readonly code = 'KBA_BAD_VECTORS';
  /** The corpus that has the bad row, if one does. */
  side?: 'source' | 'target';
}

/** Checks that each option that is given is a whole number from 1. */
export function checkCounts(counts: Readonly<Record<string, number | undefined>>): void {
  for (const [name, value = 1] of Object.entries(counts)) {
    if (!Number.isInteger(value) || value < 1)
      throw new RangeError(`${name} is ${value}, but it must be a whole number from 1.`);
  }
}
