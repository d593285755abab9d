import type { Path } from './decoder.js';
import type { Settings } from './settings.js';

/** The tokens that follow, anywhere in `text`, the last `size` − 1 tokens of `written`. */
function completions(text: readonly number[], written: readonly number[], size: number): number[] {
  const found: number[] = [];
  const from = written.length - size + 1;
  if (size === 0 || from < 0) return found;
  for (let start = 0; start + size <= text.length; start++) {
    let same = 0;
    while (same < size - 1 && text[start + same] === written[from + same]) same++;
    if (same === size - 1) found.push(text[start + same]);
  }
  return found;
}

/** The tokens that may not come next. As in Transformers, the start token counts as written. */
export function bannedAfter({ input, ids }: Path, settings: Settings): number[] {
  const written = [settings.start, ...ids];
  const banned = new Set([
    ...settings.banned.flatMap((run) => completions(run, written, run.length)),
    ...completions(written, written, settings.noRepeatNgram),
    ...completions(input.ids, written, settings.noCopyNgram),
    ...(ids.length < settings.minLength ? settings.ends : []),
    ...(ids.length === (settings.forcedFirst === undefined ? 0 : 1) ? (settings.bannedFirst ?? []) : []),
  ]);
  return [...banned];
}

/** The token that must come after so many, if one must. */
export function forcedAfter(length: number, { steps, forcedFirst, forcedLast }: Settings): number | undefined {
  return (length === steps - 1 ? forcedLast : undefined) ?? (length === 0 ? forcedFirst : undefined);
}
