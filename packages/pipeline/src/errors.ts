/** A recipe or run folder that the caller must fix. The message says how. */
export class PipelineError extends Error {
  override readonly name = 'PipelineError';

  constructor(
    readonly code:
      | 'KBA_BAD_RATINGS'
      | 'KBA_BAD_RECIPE'
      | 'KBA_BAD_REWARD'
      | 'KBA_BAD_TASK'
      | 'KBA_BAD_RUN_FOLDER'
      | 'KBA_NO_DATA',
    message: string,
  ) {
    super(message);
  }
}
