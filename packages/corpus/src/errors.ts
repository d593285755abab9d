/** A file that cannot be read or written. The message says where and what to do, and never quotes the text. */
export class CorpusError extends Error {
  override readonly name = 'CorpusError';
  readonly code = 'KBA_BAD_FILE';
  readonly file: string;
  readonly line: number | undefined;
  /** The message without its place. */
  readonly problem: string;

  constructor(at: { file: string; line?: number }, problem: string, options?: ErrorOptions) {
    super(`${at.file}${at.line ? `, line ${at.line}` : ''}: ${problem}`, options);
    this.file = at.file;
    this.line = at.line;
    this.problem = problem;
  }
}
