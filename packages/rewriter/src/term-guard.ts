import type { FactCheck, Span } from '@kba/style-metrics';
import { withoutStatistics } from './asides.js';
import { contentOf } from './content-words.js';
import type { GlossaryEditor } from './editor/glossary-editor.js';
import type { Guard } from './guard.js';

/** Two words that became one, as in "minor and minor", or two that come twice. */
const DOUBLED = /\b(\p{L}{3,}) (?:and|or|to) \1\b|\b(\p{L}+ \p{L}+) \2\b/iu;

/** A medical term's own stems, and those of each wording of its meaning that the glossary has. */
interface Term {
  readonly stems: readonly string[];
  readonly meanings: readonly (readonly string[])[];
}

function termsOf(text: string, editor: GlossaryEditor): Term[] {
  const [explained, replaced] = (['explain', 'replace'] as const).map((terms) => editor(text, { to: 'lay', terms }));
  const termAt = ({ start, end }: Span, meanings: readonly string[]): Term => ({
    stems: contentOf(text.slice(start, end)),
    meanings: meanings.map(contentOf),
  });
  const known = explained.edits.flatMap(({ start, end, definition }) => {
    const plain = replaced.edits.filter((edit) => edit.kind === 'replace' && edit.start < end && start < edit.end);
    return definition ? termAt({ start, end }, [definition, ...plain.map(({ replacement }) => replacement)]) : [];
  });
  return [...known, ...explained.warnings.map((span) => termAt(span, []))];
}

/** Whether a text with these stems has the term itself, or over half the words of one of its meanings. */
const isSaidIn = ({ stems, meanings }: Term, other: ReadonlySet<string>): boolean =>
  stems.every((stem) => other.has(stem)) ||
  meanings.some((words) => 2 * words.filter((stem) => other.has(stem)).length > words.length);

/**
 * A guard for a pretrained model, which writes fluently about terms that it does not know: "dyspnea" can come out as
 * "chest pain". So each medical term on either side must be on the other, as itself or as the glossary explains it.
 * What the glossary cannot explain must stay as it is.
 */
export function createTermGuard(editor: GlossaryEditor, check: FactCheck): Guard {
  return (sentence, { text }, to) => {
    if (DOUBLED.test(text) && !DOUBLED.test(sentence)) return 'it repeats itself';
    const source = withoutStatistics(sentence, check);
    const [before, after] = [source, text].map((side) => new Set(contentOf(side)));
    const [had, has] = [source, text].map((side) => termsOf(side, editor));
    // A term and its synonym have one meaning.
    const widened = (stems: ReadonlySet<string>, terms: readonly Term[]): Set<string> =>
      new Set([...stems, ...terms.flatMap(({ meanings }) => meanings.flat())]);
    const [said, says] = [widened(new Set(contentOf(sentence)), had), widened(after, has)];
    if (had.some((term) => !isSaidIn(term, says))) return 'it dropped a medical term, or guessed at its meaning';
    if (has.some((term) => !isSaidIn(term, said))) return 'it brought in a medical term';
    const termStems = new Set([...had, ...has].flatMap(({ stems, meanings }) => [...stems, ...meanings.flat()]));
    const lacking = (own: ReadonlySet<string>, other: ReadonlySet<string>): number =>
      [...own].filter((stem) => !other.has(stem) && !termStems.has(stem)).length;
    const [added, lost] = [lacking(after, said), lacking(before, after)];
    // The model saw few pairs in this direction, and with a free hand it changed the meaning of one sentence in four.
    if (to === 'expert' && added + lost > 0) return 'it changed words that are not medical terms';
    if (
      source
        .split(/;\s/)
        .map(contentOf)
        .some((clause) => clause.length > 1 && !clause.some((stem) => says.has(stem) || termStems.has(stem)))
    )
      return 'it dropped a clause';
    if (added > lost + Math.floor(before.size / 8)) return 'it added something';
    return lost >= 4 && 2 * lost >= before.size ? 'it left too little of the sentence' : undefined;
  };
}
