/** What went wrong, for callers that handle some failures themselves. */
export type TrainerErrorCode = 'KBA_BAD_CHECKPOINT' | 'KBA_BAD_MODEL' | 'KBA_DIVERGED' | 'KBA_NO_EXAMPLES';

/** A training failure that the caller can fix. The message says how. */
export class TrainerError extends Error {
  override readonly name = 'TrainerError';
  readonly code: TrainerErrorCode;

  constructor(code: TrainerErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
