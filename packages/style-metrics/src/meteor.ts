import { checkChoice, corpusScore, itemsOf, type Metric, ratio, sentenceScore } from './metric.js';
import { porterStem } from './porter.js';
import type { References, Score } from './score.js';
import { TOKENIZERS, type TokenizerName } from './tokenize.js';

/** Options of {@link meteor}. */
export interface MeteorOptions {
  /** Default `13a`. NLTK leaves this to its caller. */
  readonly tokenize?: TokenizerName;
  /**
   * A word's synonyms, such as WordNet's. Default: none. As in NLTK, it is asked about stems, and its answers are
   * compared with stems, so it finds only words that are their own stem unless it is built on `porterStem`.
   */
  readonly synonyms?: (stem: string) => Iterable<string>;
}

/** METEOR from 0 to 1, with the matched words and the unbroken runs that they form. */
export interface MeteorScore extends Score {
  readonly matches: number;
  readonly chunks: number;
}

const [ALPHA, BETA, GAMMA] = [0.9, 3, 0.5];

/** For each output word, the reference word that it matches, or -1. Each stage works from the ends, as NLTK's does. */
function alignWords(output: readonly string[], reference: readonly string[], { synonyms }: MeteorOptions): number[] {
  const partners = output.map(() => -1);
  const free = new Set(reference.keys());
  function stage(keyOf: (word: string) => string, alternatives: (key: string) => Iterable<string>): void {
    const places = new Map<string, number[]>();
    for (const place of free) {
      const key = keyOf(reference[place]);
      if (!places.get(key)?.push(place)) places.set(key, [place]);
    }
    for (let i = output.length - 1; i >= 0 && free.size > 0; i--) {
      if (partners[i] >= 0) continue;
      let latest: number[] | undefined;
      for (const key of alternatives(keyOf(output[i]))) {
        if ((places.get(key)?.at(-1) ?? -1) > (latest?.at(-1) ?? -1)) latest = places.get(key);
      }
      partners[i] = latest?.pop() ?? -1;
      free.delete(partners[i]);
    }
  }
  stage(
    (word) => word,
    (word) => [word],
  );
  stage(porterStem, (stem) => [stem]);
  if (synonyms) stage(porterStem, synonyms);
  return partners;
}

/** The score, the matches and the chunks of one pair (Lavie and Agarwal 2007). */
function compare(output: readonly string[], reference: readonly string[], options: MeteorOptions): number[] {
  const partners = alignWords(output, reference, options);
  const matches = partners.filter((place) => place >= 0).length;
  const chunks = partners.filter((place, i) => place === 0 || (place > 0 && partners[i - 1] !== place - 1)).length;
  const mean = ratio(matches, ALPHA * reference.length + (1 - ALPHA) * output.length);
  return [mean * (1 - GAMMA * ratio(chunks, matches) ** BETA), matches, chunks];
}

/** NLTK's METEOR, as a {@link Metric}. Each output takes its best reference. */
export function meteorMetric(options: MeteorOptions = {}): Metric<MeteorScore> {
  const { tokenize = '13a', synonyms } = options;
  checkChoice('tokenize', tokenize, Object.keys(TOKENIZERS));
  const signature = `meteor|variant:nltk|case:lc|tok:${tokenize}|stem:porter|synonyms:${synonyms ? 'given' : 'none'}`;
  return {
    needsReferences: true,
    better: 'higher',
    count({ output, references }) {
      const [words, ...others] = [output, ...references].map((text) =>
        TOKENIZERS[tokenize](text).map((word) => word.toLowerCase()),
      );
      return [1, ...others.map((other) => compare(words, other, options)).reduce((a, b) => (b[0] > a[0] ? b : a))];
    },
    score: ([sentences, total, matches, chunks]) => ({ score: ratio(total, sentences), signature, matches, chunks }),
  };
}

/** The mean METEOR of some outputs, from 0 to 1. */
export const meteor = (outputs: readonly string[], references: References, options?: MeteorOptions): MeteorScore =>
  corpusScore(meteorMetric(options), itemsOf(outputs, undefined, references));

/** The METEOR of one sentence, as NLTK's `meteor_score` computes it. */
export const sentenceMeteor = (output: string, references: readonly string[], options?: MeteorOptions): MeteorScore =>
  sentenceScore(meteorMetric(options), { output, references });
