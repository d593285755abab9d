/** A file that cannot be read or written. The message says where and what to do, and never quotes the text. */
export class CorpusError extends Error {
  override readonly name = 'CorpusError';
  readonly code = 'KBA_BAD_FILE';
  readonly file: string;
  /** From 1. In a JSON document or a Parquet file it is the row. */
  readonly line: number | undefined;
  /** The message without its place. */
  readonly problem: string;

  constructor(at: { file: string; line?: number; unit?: 'row' }, problem: string, options?: ErrorOptions) {
    super(`${at.file}${at.line ? `, ${at.unit ?? 'line'} ${at.line}` : ''}: ${problem}`, options);
    this.file = at.file;
    this.line = at.line;
    this.problem = problem;
  }
}
