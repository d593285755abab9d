import { createMatcher, fitReplacement, isInCompound, type Match } from '@kba/umls-graph';
import {
  endOfAbbreviation,
  endOfGloss,
  isGlossed,
  isInAddress,
  modifiesNoun,
  standsNearby,
  withArticleIfNeeded,
  withoutSentenceEnd,
} from './context.js';
import type { GlossaryEntry } from './glossary.js';
import { keepLineBreak } from './line-breaks.js';
import type { Changes, Edit, RewriteOptions, Warning } from './rewrite.js';

/** Finds the glossary's edits to a text. */
export type GlossaryEditor = (text: string, options: Required<Pick<RewriteOptions, 'to' | 'terms'>>) => Changes;

const AMBIGUOUS = 'This term has several meanings, so it was left as it is.';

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
  const abbreviated = endOfAbbreviation(text, match);
  const { start, end } = abbreviated ? { start: match.start, end: abbreviated } : withoutSentenceEnd(text, match);
  const original = text.slice(start, end);
  const replacement = abbreviated ? `${original}, ${phrase}` : `${text.slice(match.start, match.end)} (${phrase})`;
  return { start, end, original, replacement, kind: 'explain' };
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
      if (match.start < (edits.at(-1)?.end ?? 0)) continue; // It is in a bracket that the last edit took in.
      if (kind === 'keep' || isInCompound(text, match) || isInAddress(text, match)) continue;
      if (kind === 'ambiguous') {
        warnings.push({ kind, message: AMBIGUOUS, start: match.start, end: match.end });
        continue;
      }
      if (kind === 'modifier' && !modifiesNoun(text, match)) continue;
      const keepsName =
        to === 'lay' && (kind === 'note' || terms === 'explain' || (terms === 'auto' && kind === 'name'));
      if (!keepsName) {
        const wouldRepeat = standsNearby(text, match, plain) && !endOfGloss(text, match, plain);
        if (!wouldRepeat) edits.push(replace(text, match, plain));
      } else if (!explained.has(plain)) {
        if (standsNearby(text, match, plain)) explained.add(plain);
        else if (!isGlossed(text, match)) {
          edits.push(explain(text, match, plain));
          explained.add(plain);
        }
      }
    }
    return { edits, warnings };
  };
}
