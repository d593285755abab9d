import { checkFacts } from '@kba/style-metrics';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** How often the commonest run of three words occurs. */
function mostRepeats(words: readonly string[]): number {
  const runs = words.slice(2).map((word, i) => `${words[i]} ${words[i + 1]} ${word}`);
  return Math.max(1, ...runs.map((run) => runs.filter((other) => other === run).length));
}

/** Why a model's rewrite of a sentence must not be used, if a reason can be found. */
export function objectionTo(
  sentence: string,
  { text, finished }: { text: string; finished: boolean },
): string | undefined {
  const [before, after] = [wordsOf(sentence), wordsOf(text)];
  if (!finished) return 'it never ended';
  if (text.includes('[UNK]') && !sentence.includes('[UNK]')) return 'it holds a symbol that the model cannot write';
  const kinds = new Set(
    checkFacts(sentence, text).flatMap(({ kind, severity }) => (severity === 'error' ? [kind] : [])),
  );
  if (kinds.size > 0) return `it changed a fact (${[...kinds].join(', ')})`;
  if (after.length < before.length / 2) return 'it dropped most of the sentence';
  return mostRepeats(after) > mostRepeats(before) ? 'it repeats itself' : undefined;
}
