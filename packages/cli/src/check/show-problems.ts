import type { Problem, Span } from '@kba/style-metrics';
import { locator } from '../show-changes.js';

/** A source, its rewrite, and what differs. `line` is that of both in their files, if they are single lines. */
export interface Checked {
  readonly line?: number;
  readonly source: string;
  readonly output: string;
  readonly problems: readonly Problem[];
}

const AROUND = 24;

/** A fact in brackets, with its line and a little of the text around it. */
function excerpter(name: string, text: string, line: number | undefined): (span: Span | undefined) => string {
  const locate = locator(text);
  const flat = (from: number, to: number): string => text.slice(Math.max(0, from), to).replace(/\s+/g, ' ');
  return (span) => {
    if (!span) return '';
    const before = flat(span.start - AROUND, span.start).replace(
      span.start > AROUND ? /^\S*/ : /^ /,
      span.start > AROUND ? '…' : '',
    );
    const after = flat(span.end, span.end + AROUND).replace(
      span.end + AROUND < text.length ? /\S*$/ : / $/,
      span.end + AROUND < text.length ? '…' : '',
    );
    return `  ${name}, line ${line ?? locate(span.start).line}: ${before}[${flat(span.start, span.end)}]${after}\n`;
  };
}

/** The problems for a person to read, errors first. */
export function listProblems(results: readonly Checked[]): string {
  const [errors, notes] = (['error', 'note'] as const).map((wanted) =>
    results.flatMap(({ line, source, output, problems }) => {
      const [inSource, inOutput] = [excerpter('source', source, line), excerpter('output', output, line)];
      return problems
        .filter(({ severity }) => severity === wanted)
        .map(
          (found) => `${wanted} (${found.kind}): ${found.message}\n${inSource(found.source)}${inOutput(found.output)}`,
        );
    }),
  );
  return errors.join('') + notes.join('');
}

/** The line that ends a list of problems. */
export function countProblems({ error, note }: Readonly<Record<Problem['severity'], number>>): string {
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
  const caution = error === 0 ? ' That does not prove the rewrite right: a clinician must still review it.' : '';
  return `${count(error, 'error')}, ${count(note, 'note')}.${caution}\n`;
}
