import { type SentenceSpan, splitSentences } from '@kba/corpus';
import type { Span } from '@kba/style-metrics';
import { applyReplacements, type Style } from '@kba/umls-graph';
import { diffArrays } from 'diff';
import { editAgain } from './edit-again.js';
import type { Guard } from './guard.js';
import { keepLineBreaks } from './line-breaks.js';
import type { Changes, Edit, RewriteOptions, Warning } from './rewrite.js';

/** One rewrite of a sentence. It is not `finished` if the model reached its length limit. */
export interface Candidate {
  readonly text: string;
  readonly finished?: boolean;
}

/** What a generator is asked for. */
export interface GeneratorOptions extends Pick<RewriteOptions, 'signal' | 'onProgress'> {
  readonly style: Style;
}

/** What the rewriter needs of a model. One from `loadModel` of `@kba/seq2seq-runtime` fits, and so does a wrapped LLM. */
export interface TextGenerator {
  /** Recorded in each result. */
  readonly id?: string;
  /** Whether a sentence is short enough. */
  fits?(text: string): boolean;
  /** For each sentence, its rewrite, or several with the best first. */
  generate(
    texts: readonly string[],
    options: GeneratorOptions,
  ): Promise<readonly (string | readonly (string | Candidate)[])[]>;
}

// A drug and its dose with no verb before them, as in "Metformin 500 mg b.i.d."
const MEDICATION_LINE = /^(?:[\p{L}()/-]+\s+){1,3}\d[\d.,/-]*\s*(?:m?c?g|units?|ml|meq|iu|%)(?!\p{L})/iu;
const SMALL_WORD =
  /^\P{N}*\b(?:the|an?|of|to|on|in|with|than|not|s?he|they|we|you|her|his|is|are|was|were|ha[ds]|takes?|took|gives?|gave|\w+ed)\b/iu;

/** Whether a sentence is one for a model. Table cells and medication lines get the glossary only. */
const isProse = ({ kind, text }: SentenceSpan): boolean =>
  kind !== 'cell' && /\p{L}/u.test(text) && !(MEDICATION_LINE.test(text) && !SMALL_WORD.test(text));

const unwrap = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Words and marks, each with the white space in front of it. */
const piecesOf = (text: string): string[] => text.match(/\s*(?:[\p{L}\p{N}]+|\S)/gu) ?? [];

/** The runs of words in which a sentence and its rewrite differ. */
function editsBetween(document: string, sentence: SentenceSpan, output: string): Edit[] {
  const before = piecesOf(sentence.text);
  const runs: { start: number; end: number; replacement: string }[] = [];
  let [at, read, changing] = [sentence.start, 0, false];
  const flat = before.map((piece) => piece.replace(/^\s+/, ' '));
  for (const { added, removed, value } of diffArrays(flat, piecesOf(unwrap(output)))) {
    if ((added || removed) && !changing) runs.push({ start: at, end: at, replacement: '' });
    changing = added || removed;
    if (added) runs[runs.length - 1].replacement += value.join('');
    else [at, read] = [at + before.slice(read, read + value.length).join('').length, read + value.length];
    if (removed) runs[runs.length - 1].end = at;
  }
  return runs.map(({ start, end, replacement }, i) => {
    // Where both open with white space, the text keeps its own.
    const space = replacement.startsWith(' ')
      ? sentence.text.slice(start - sentence.start, end - sentence.start).search(/\S/)
      : 0;
    const from = start + Math.max(0, space);
    const edit = {
      start: from,
      end,
      original: document.slice(from, end),
      replacement: replacement.slice(space > 0 ? 1 : 0),
    };
    return keepLineBreaks(document, { ...edit, kind: 'model' }, runs[i - 1]?.end ?? sentence.start);
  });
}

/** A text with a sign that is in no term over some of its stretches, which are in order. */
function blankOut(text: string, spans: readonly Span[]): string {
  const blanks = spans.map(({ start, end }) => {
    const original = text.slice(start, end);
    return { start, end, original, replacement: original.replace(/\S/g, '\uFFFC') };
  });
  return applyReplacements(text, blanks);
}

/**
 * Has a model rewrite each sentence of prose in some texts. The rest, and any sentence for which the guard objects to
 * every candidate, gets the changes that `fallback` gives. With `afterModel`, so does what the model wrote.
 */
export async function editWithModel(
  model: TextGenerator,
  texts: readonly string[],
  options: GeneratorOptions,
  { guard, fallback, afterModel }: { guard: Guard; fallback: (text: string) => Changes; afterModel: boolean },
): Promise<Changes[]> {
  const documents = texts.map((text) => splitSentences(text).filter(isProse));
  const inputs = [...new Set(documents.flat().map(({ text }) => unwrap(text)))].filter(
    (text) => model.fits?.(text) ?? true,
  );
  const generated = inputs.length > 0 ? await model.generate(inputs, options) : [];
  if (generated.length !== inputs.length) {
    throw new RangeError(
      `The generator gave ${generated.length} results for ${inputs.length} sentences. Give one for each.`,
    );
  }
  const verdicts = new Map(
    inputs.map((input, i) => {
      const candidates = [generated[i]].flat().map((one) => (typeof one === 'string' ? { text: one } : one));
      const accepted = candidates.find((candidate) => !guard(input, candidate, options.style));
      const reason = accepted || !candidates[0] ? 'there was none' : guard(input, candidates[0], options.style);
      return [input, { accepted, reason: `The model's rewrite was not used, because ${reason}` }];
    }),
  );

  return documents.map((sentences, i) => {
    const [edits, warnings, rewritten] = [[] as Edit[], [] as Warning[], [] as Span[]];
    for (const sentence of sentences) {
      const { accepted, reason = 'The sentence is too long for the model' } = verdicts.get(unwrap(sentence.text)) ?? {};
      const { start, end } = sentence;
      if (accepted) {
        rewritten.push(sentence);
        edits.push(...editsBetween(texts[i], sentence, accepted.text));
      } else warnings.push({ kind: 'fallback', message: `${reason}. The glossary was used.`, start, end });
    }
    const inOrder = <Item extends Span>(items: Item[]): Item[] => items.sort((a, b) => a.start - b.start);
    const rest = afterModel ? editAgain(texts[i], edits, fallback) : fallback(blankOut(texts[i], rewritten));
    return {
      edits: afterModel ? rest.edits : inOrder([...edits, ...rest.edits]),
      warnings: inOrder([...warnings, ...rest.warnings]),
    };
  });
}
