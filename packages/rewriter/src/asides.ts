import type { FactCheck } from '@kba/style-metrics';
import { contentOf } from './content-words.js';

/** Round or square brackets, which may hold one more level. */
const ASIDE = / ?[([](?:[^()[\]]|[([][^()[\]]*[)\]])*[)\]]/g;
const WORDED = /^\D*\p{Ll}{4}\D*$/u;
const STATISTIC = /\b[pP] ?(?:-?values? ?)?[<>=≤≥]|\b(?:CI|IQR|SD)\b|confidence interval|interquartile range/;

/** A sentence without its p-values and intervals in brackets, where the fact check finds nothing else lost with them. */
export function withoutStatistics(sentence: string, check: FactCheck): string {
  return sentence.replace(ASIDE, (aside, start: number) => {
    if (!STATISTIC.test(aside) || !/\d/.test(aside)) return aside;
    const rest = sentence.slice(0, start) + sentence.slice(start + aside.length);
    return check(sentence, rest).some(({ severity }) => severity === 'error') ? aside : '';
  });
}

/** An output without the explanations in brackets that a model added. They are often wrong, and the glossary adds its own. */
export function withoutOwnAsides(output: string, sentence: string): string {
  const theirs = sentence.match(ASIDE) ?? [];
  const [inAsides, inSentence] = [theirs.join(' '), sentence].map((text) => new Set(contentOf(text)));
  const elsewhere = new Set(contentOf(output.replace(ASIDE, ' ')));
  // An aside in other words may stand for one of the sentence's, if that one had words to change.
  const worded = (text: string): number => text.match(ASIDE)?.filter((aside) => WORDED.test(aside)).length ?? 0;
  let spare = worded(output) - worded(sentence);
  return output.replace(ASIDE, (aside) => {
    const holdsSource = contentOf(aside).some(
      (stem) => inAsides.has(stem) || (inSentence.has(stem) && !elsewhere.has(stem)),
    );
    return holdsSource || !WORDED.test(aside) || !aside.startsWith(' (') || spare-- <= 0 ? aside : '';
  });
}
