import { type SentenceSpan, splitSentences } from '@kba/corpus';
import type { Style } from '@kba/umls-graph';
import { diffArrays } from 'diff';
import { objectionTo } from './guard.js';
import { keepLineBreak } from './line-breaks.js';
import type { Changes, Edit, Warning } from './rewrite.js';

/** What the rewriter needs of a model. One from `loadModel` of `@kba/seq2seq-runtime` fits. */
export interface TextGenerator {
  readonly id?: string;
  /** Whether a sentence is short enough. */
  fits?(text: string): boolean;
  /** For each sentence, candidate rewrites, best first. */
  generate(
    texts: readonly string[],
    options: { style: Style; signal?: AbortSignal },
  ): Promise<readonly (readonly { text: string; finished: boolean }[])[]>;
}

/** Words and marks, each with the white space in front of it. */
const piecesOf = (text: string): string[] => text.match(/\s*(?:[\p{L}\p{N}]+|\S)/gu) ?? [];

/** The runs of words in which a sentence and its rewrite differ. */
function editsBetween(document: string, sentence: SentenceSpan, output: string): Edit[] {
  const runs: { start: number; original: string; replacement: string }[] = [];
  let [at, changing] = [sentence.start, false];
  for (const { added, removed, value } of diffArrays(piecesOf(sentence.text), piecesOf(output.trim()))) {
    const text = value.join('');
    if ((added || removed) && !changing) runs.push({ start: at, original: '', replacement: '' });
    changing = added || removed;
    if (changing) runs[runs.length - 1][added ? 'replacement' : 'original'] += text;
    if (!added) at += text.length;
  }
  return runs.map(({ start, original, replacement }) => {
    // Where both open with white space, the text keeps its own.
    const [kept, dropped] = [original, replacement].map((text) => text.length - text.trimStart().length);
    const [from, to] = kept > 0 && dropped > 0 ? [kept, dropped] : [0, 0];
    const edit = {
      start: start + from,
      end: start + original.length,
      original: original.slice(from),
      replacement: replacement.slice(to),
    };
    return { ...keepLineBreak(document, edit), kind: 'model' };
  });
}

/**
 * Has a model rewrite each sentence of some texts. Where the guard objects to all its candidates, the sentence gets
 * the changes that `fallback` gives for its stretch of the text.
 */
export async function editWithModel(
  model: TextGenerator,
  texts: readonly string[],
  options: { style: Style; signal?: AbortSignal },
  fallback: (text: string) => Changes,
): Promise<Changes[]> {
  const documents = texts.map((text) => splitSentences(text).filter((sentence) => /\p{L}/u.test(sentence.text)));
  const inputs = [...new Set(documents.flat().map(({ text }) => text))].filter((text) => model.fits?.(text) ?? true);
  const generated = await model.generate(inputs, options);
  const candidatesOf = new Map(inputs.map((text, i) => [text, generated[i]]));

  function changesTo(document: string, sentence: SentenceSpan): Changes {
    const { text, start, end } = sentence;
    const candidates = candidatesOf.get(text);
    const objections = candidates?.map((candidate) => objectionTo(text, candidate)) ?? [];
    const accepted = candidates?.[objections.indexOf(undefined)];
    if (accepted) return { edits: editsBetween(document, sentence, accepted.text), warnings: [] };
    const reason = candidates
      ? `The model's rewrite was not used, because ${objections[0] ?? 'there was none'}`
      : 'The sentence is too long for the model';
    const warning: Warning = { kind: 'fallback', message: `${reason}. The glossary was used.`, start, end };
    const moved = <Item extends Edit | Warning>(item: Item): Item => ({
      ...item,
      start: item.start + start,
      end: item.end + start,
    });
    const { edits, warnings } = fallback(text);
    return { edits: edits.map(moved), warnings: [warning, ...warnings.map(moved)] };
  }

  return documents.map((sentences, i) => {
    const changes = sentences.map((sentence) => changesTo(texts[i], sentence));
    return { edits: changes.flatMap(({ edits }) => edits), warnings: changes.flatMap(({ warnings }) => warnings) };
  });
}
