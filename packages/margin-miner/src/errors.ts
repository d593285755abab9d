/** Vectors that cannot be mined. The message names the row or the counts, and the fix. */
export class VectorError extends Error {
  override readonly name = 'VectorError';
  readonly code = 'KBA_BAD_VECTORS';
  /** The corpus that has the bad row, if one does. */
  side?: 'source' | 'target';
}
