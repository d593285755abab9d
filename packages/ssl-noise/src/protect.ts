import type { Sequence, Span, Token } from './task.js';

/** A phrase in any case, a pattern, a token id, a run of ids, or a function that finds spans. */
export type Protection = string | RegExp | number | readonly number[] | ((sequence: never) => readonly Span[]);

/** Scripts that put no spaces between words. */
export const UNSPACED: RegExp =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Every place where a part stands in a sequence. */
export function occurrences(sequence: ArrayLike<Token>, part: ArrayLike<Token>): Span[] {
  const spans: Span[] = [];
  for (let start = 0; part.length > 0 && start + part.length <= sequence.length; start++) {
    let same = 0;
    while (same < part.length && sequence[start + same] === part[same]) same++;
    if (same === part.length) spans.push({ start, end: start + same });
  }
  return spans;
}

function patternOf(phrase: string): RegExp {
  const words = phrase
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .split(/\s+/);
  const guard = (edge: string | undefined, kind: string): string =>
    edge && /[\p{L}\p{N}]/u.test(edge) && !UNSPACED.test(edge) ? `(?${kind}(?!${UNSPACED.source})[\\p{L}\\p{N}])` : '';
  // A match that looks ahead takes no text, so that overlapping ones are all found.
  return new RegExp(
    `${guard(phrase.trim().at(0), '<!')}(?=(?<phrase>${words.join('\\s+')})${guard(phrase.trim().at(-1), '!')})`,
    'giu',
  );
}

function matchesIn(sequence: Sequence, pattern: RegExp): Span[] {
  if (typeof sequence[0] !== 'string') return [];
  const text = typeof sequence === 'string' ? sequence : sequence.join(' ');
  const spans = Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + (match[0] || match.groups?.phrase || '').length,
  }));
  if (typeof sequence === 'string' || spans.length === 0) return spans;
  const tokenAt = sequence.flatMap((token, i) => new Array<number>(String(token).length + 1).fill(i));
  return spans
    .filter(({ start, end }) => start < end)
    .map(({ start, end }) => ({ start: tokenAt[start], end: tokenAt[end - 1] + 1 }));
}

/** Gives a function that finds what is protected in a sequence. */
export function createProtector(protections: readonly Protection[]): (sequence: Sequence) => Span[] {
  const finders = protections.map((protection): ((sequence: Sequence) => readonly Span[]) => {
    if (typeof protection === 'function') return protection as (sequence: Sequence) => readonly Span[];
    if (typeof protection !== 'string' && !(protection instanceof RegExp))
      return (sequence) => occurrences(sequence, [protection].flat());
    const pattern =
      typeof protection === 'string'
        ? patternOf(protection)
        : new RegExp(protection, `${protection.flags.replace(/[gy]/g, '')}g`);
    return (sequence) => matchesIn(sequence, pattern);
  });
  return (sequence) => finders.flatMap((find) => find(sequence));
}
