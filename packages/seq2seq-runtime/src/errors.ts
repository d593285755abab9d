/** What went wrong, for callers that handle some failures themselves. */
export type RuntimeErrorCode =
  'KBA_BAD_MODEL' | 'KBA_DISPOSED' | 'KBA_DOWNLOAD' | 'KBA_NO_CUDA' | 'KBA_TELEMETRY' | 'KBA_TOO_LONG';

/** A failure that the caller can fix. The message says how. */
export class RuntimeError extends Error {
  override readonly name = 'RuntimeError';

  constructor(
    readonly code: RuntimeErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
