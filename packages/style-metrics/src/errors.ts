/** A stored model that cannot be read. The message says where, and what to do. */
export class ModelFileError extends Error {
  override readonly name = 'ModelFileError';
  readonly code = 'KBA_BAD_MODEL';
}
