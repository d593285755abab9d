import { UNSPACED } from './protect.js';
import type { Sequence, Span } from './task.js';

/** Where the words of a sequence are. A protected phrase counts as one word. */
export interface Words {
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  /** The words that noise may touch, in order. */
  readonly free: readonly number[];
}

/** How a sequence is cut into words. */
export interface WordOptions {
  /** Cuts every text. By default words are runs of non-space, and `Intl.Segmenter` cuts scripts that use no spaces. */
  readonly segmenter?: Intl.Segmenter;
  /** Whether a token goes on with the word before it, such as WordPiece's `##ing`. Noise then takes whole words. */
  readonly continues?: (token: never) => boolean;
}

type Bounds = { starts: number[]; ends: number[] };

const THAI = 0x0e00; // No script before it lacks spaces.
let anyLanguage: Intl.Segmenter | undefined;

const isSpace = (code: number): boolean =>
  code <= 32 ? code === 32 || (code >= 9 && code <= 13) : code >= 0xa0 && /\s/.test(String.fromCharCode(code));

/** Adds the words of one run of non-space. Punctuation stays with its word, as it does between spaces. */
function segmentRun(
  text: string,
  start: number,
  end: number,
  segmenter: Intl.Segmenter,
  { starts, ends }: Bounds,
): void {
  let hasWord = false;
  starts.push(start);
  for (const { index, isWordLike = true } of segmenter.segment(text.slice(start, end))) {
    if (isWordLike && hasWord) {
      ends.push(start + index);
      starts.push(start + index);
    }
    hasWord ||= isWordLike;
  }
  ends.push(end);
}

function cutText(text: string, segmenter: Intl.Segmenter | undefined): Bounds {
  const bounds: Bounds = { starts: [], ends: [] };
  for (let end = 0; end < text.length; end++) {
    const start = end;
    let highest = 0;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > 32 && code < 0xa0) continue;
      if (isSpace(code)) break;
      highest = Math.max(highest, code);
    }
    if (end === start) continue;
    if (segmenter || (highest >= THAI && UNSPACED.test(text.slice(start, end)))) {
      anyLanguage ??= new Intl.Segmenter('und', { granularity: 'word' });
      segmentRun(text, start, end, segmenter ?? anyLanguage, bounds);
    } else {
      bounds.starts.push(start);
      bounds.ends.push(end);
    }
  }
  return bounds;
}

function cutTokens(tokens: Exclude<Sequence, string>, continues: WordOptions['continues']): Bounds {
  const starts = [...tokens.keys()].filter((i) => i === 0 || !continues?.(tokens[i] as never));
  return { starts, ends: starts.map((_, i) => starts[i + 1] ?? tokens.length) };
}

/** Finds the words of a sequence. Those that one protected span touches are joined. */
export function findWords(sequence: Sequence, protect: readonly Span[], { segmenter, continues }: WordOptions): Words {
  const { starts, ends } = typeof sequence === 'string' ? cutText(sequence, segmenter) : cutTokens(sequence, continues);
  if (protect.length === 0) return { starts, ends, free: starts.map((_, i) => i) };
  const spans = protect.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  const joined = { starts: [] as number[], ends: [] as number[], free: [] as number[] };
  let [next, reach] = [0, 0];
  for (const [i, start] of starts.entries()) {
    const goesOn = reach > start;
    for (; spans[next]?.start < ends[i]; next++) reach = Math.max(reach, spans[next].end);
    if (reach <= start) joined.free.push(joined.starts.length);
    if (!goesOn) joined.starts.push(start);
    joined.ends[joined.starts.length - 1] = ends[i];
  }
  return joined;
}
