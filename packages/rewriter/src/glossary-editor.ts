import { createMatcher, fitReplacement, isInCompound, type Match, type Replacement } from '@kba/umls-graph';
import {
  endOfGloss,
  isGlossOf,
  isInAddress,
  modifiesNoun,
  withArticleIfNeeded,
  withoutSentenceEnd,
} from './context.js';
import type { GlossaryEntry } from './glossary.js';
import type { Changes, Edit, RewriteOptions, Warning } from './rewrite.js';

/** Finds the glossary's edits to a text. */
export type GlossaryEditor = (text: string, options: Required<Pick<RewriteOptions, 'to' | 'terms'>>) => Changes;

const AMBIGUOUS = 'This term has several meanings, so it was left as it is.';

/** Gives a replacement the line break that its term was wrapped at, so that the lines of the text stay as they are. */
function keepLineBreak(text: string, edit: Replacement): Replacement {
  const [lineBreak] = /[^\S\r\n]*[\r\n]\s*/.exec(edit.original) ?? [];
  if (!lineBreak || edit.replacement.includes(lineBreak)) return edit;
  if (edit.replacement.includes(' ')) return { ...edit, replacement: edit.replacement.replace(/ (?=\S*$)/, lineBreak) };
  if (text[edit.start - 1] !== ' ') return edit;
  return { ...edit, start: edit.start - 1, original: ` ${edit.original}`, replacement: lineBreak + edit.replacement };
}

/** Replaces a term, together with a bracket after it that already says the same. */
function replace(text: string, match: Match<GlossaryEntry>, phrase: string): Edit {
  const { start, end } = withoutSentenceEnd(text, match);
  const span = { start, end: endOfGloss(text, match, phrase) ?? end };
  return {
    ...keepLineBreak(text, fitReplacement(text, span, withArticleIfNeeded(text, span, phrase))),
    kind: 'replace',
  };
}

function explain(text: string, match: Match<GlossaryEntry>, phrase: string): Edit {
  const { start, end } = withoutSentenceEnd(text, match);
  return {
    start,
    end,
    original: text.slice(start, end),
    replacement: `${text.slice(match.start, match.end)} (${phrase})`,
    kind: 'explain',
  };
}

/** Builds an editor. Where two entries have one term, the earlier wins. */
export function createGlossaryEditor(entries: readonly GlossaryEntry[]): GlossaryEditor {
  // On the way to expert, "a heart attack" is found without its article, which then agrees with the new term.
  const reversed = entries
    .filter(({ reverse }) => reverse)
    .map(
      ({ term, plain }): GlossaryEntry => ({
        term: plain.replace(/^an? /, ''),
        plain: term,
        kind: 'word',
        reverse: true,
      }),
    );
  const matchers = { lay: createMatcher(entries), expert: createMatcher(reversed) };

  return (text, { to, terms }) => {
    const [edits, warnings, explained] = [[] as Edit[], [] as Warning[], new Set<string>()];
    for (const match of matchers[to](text)) {
      const [{ plain, kind }] = match.entries;
      if (kind === 'keep' || isInCompound(text, match) || isInAddress(text, match)) continue;
      if (kind === 'ambiguous') {
        warnings.push({ kind, message: AMBIGUOUS, start: match.start, end: match.end });
        continue;
      }
      if (kind === 'modifier' && !modifiesNoun(text, match)) continue;
      const keepsName =
        to === 'lay' && (kind === 'note' || terms === 'explain' || (terms === 'auto' && kind === 'name'));
      if (isGlossOf(text, match, plain) || (keepsName && endOfGloss(text, match, plain))) explained.add(plain);
      else if (!keepsName) edits.push(replace(text, match, plain));
      else if (!explained.has(plain)) {
        edits.push(explain(text, match, plain));
        explained.add(plain);
      }
    }
    return { edits, warnings };
  };
}
