/** A lexicon or graph file that cannot be read. The message says where, and what to do. */
export class TermFileError extends Error {
  override readonly name = 'TermFileError';
  readonly code = 'KBA_BAD_TERM_FILE';

  constructor(
    readonly file: string,
    readonly line: number | undefined,
    problem: string,
  ) {
    super(`${file}${line === undefined ? '' : `, line ${line}`}: ${problem}`);
  }
}
