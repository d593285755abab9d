import type { FactCheck, Problem, Span } from '@kba/style-metrics';
import type { Style } from '@kba/umls-graph';
import { VERBATIM } from './editor/markup.js';
import type { Candidate } from './model-editor.js';

/** Says why a rewrite of a sentence must not be used, if a reason can be found. */
export type Guard = (sentence: string, candidate: Candidate, to: Style) => string | undefined;

/** WordPiece's unknown token, or what is left of a broken escape. */
const UNWRITABLE = /\[UNK\]|&[a-z\d]+;/g;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const markupOf = (text: string): string =>
  String([...(text.match(VERBATIM) ?? []), ...(text.match(/\*\*|__|\|/g) ?? [])].sort());

/** How often the commonest run of four words occurs. */
function mostRepeats(words: readonly string[]): number {
  const runs = words.slice(3).map((_, i) => words.slice(i, i + 4).join(' '));
  return Math.max(1, ...runs.map((run) => runs.filter((other) => other === run).length));
}

/**
 * Whether a note tells of a drug, a measurement or a limit that is gone. A person may leave those out by choice, so the
 * check lets them pass. A model turns "hemoglobin < 8 g/dL" into "a normal amount of hemoglobin".
 */
function isLoss({ kind, source, output }: Problem, sentence: string): boolean {
  if (!source || output) return false;
  const [before, lost] = [sentence.slice(0, source.start), sentence.slice(source.start, source.end)];
  return kind === 'name' || (kind === 'number' && (/\d.*[\p{L}°]/u.test(lost) || /[<>≤≥]=?\s*$/.test(before)));
}

/** Builds the guard on a model's output. */
export function createGuard(check: FactCheck, findKept: (text: string) => Span[]): Guard {
  const keptIn = (text: string): string[] =>
    findKept(text).map(({ start, end }) => text.slice(start, end).toLowerCase());
  return (sentence, { text, finished = true }) => {
    const [before, after] = [wordsOf(sentence), wordsOf(text)];
    if (!finished) return 'it never ended';
    if (text.match(UNWRITABLE)?.some((mark) => !sentence.includes(mark)))
      return 'it holds a symbol that the model cannot write';
    const problems = check(sentence, text).filter((found) => found.severity === 'error' || isLoss(found, sentence));
    const kinds = new Set(problems.map(({ kind }) => kind));
    if (kinds.size > 0) return `it changed a fact (${[...kinds].join(', ')})`;
    if (keptIn(sentence).some((term) => !keptIn(text).includes(term))) return 'it changed a term to keep';
    if (markupOf(sentence) !== markupOf(text)) return 'it changed a link, code or emphasis';
    if (after.length < before.length / 3) return 'it dropped most of the sentence';
    return mostRepeats(after) > mostRepeats(before) ? 'it repeats itself' : undefined;
  };
}
