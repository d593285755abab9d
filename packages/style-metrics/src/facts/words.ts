import { stemmer } from 'stemmer';
import { joinNumberWords, numberOf } from './numerals.js';
import type { Span } from './problem.js';

/** A word, number or mark. */
export interface Word extends Span {
  readonly text: string;
  /** One spelling for all: lower case, "bid" for "b.i.d.", "69" for "sixty-nine", "not" for "doesn't". */
  readonly key: string;
  /** Only words that carry content have one. */
  readonly stem?: string;
  readonly value?: number;
  /** Whether a sentence, list item or table row starts here. */
  readonly opens: boolean;
  /** What a term that starts here also goes by, and how many words the term has. */
  readonly term?: { readonly length: number; readonly meanings: readonly (readonly Word[])[] };
  /** A bracket after it that only explains it. */
  readonly gloss?: readonly Word[];
  /** Whether the text has the meaning of this word here, and the other text the word itself. */
  readonly isRestored?: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`\p{L}(?:\.\p{L}(?!\p{L}))+`, // b.i.d
    String.raw`â‰[¥¤]|[<>] ?(?:/|or)? ?=|\+/[-−]`,
    String.raw`(?:(?<=[^\p{L}\d%)\s-] ?|[\p{L})] |\p{L}\d )[-−])?(?:[1-9]\d{0,2}(?:(?:[,\u2009\u202f]| (?=000))\d{3}(?!\d))+|\d+|(?<![\p{L}\d.)])(?=\.\d))(?:(?:\.|Â?·|(?<=(?<!\d)0),)\d+)?(?:\^-?\d+|[⁻⁰¹²³⁴-⁹]+|(?:st|nd|rd|th)\b)?`,
    String.raw`[\p{L}\p{M}]+(?:['’]\p{L}+)?`,
    String.raw`\S`,
  ].join('|'),
  'gu',
);

const FUNCTION_WORDS = new Set(
  `a an the this that these those any some each all other another such and or but nor so if as than then also of to in on
  at by for from with without into about after before during between per is are was were be been being am has have had
  having do does did will would shall should can could may might must it its he she his her him they their them we our
  you your i my who whom which what when where while there here not no never none neither very more less most least
  however only yet still s vs versus`.split(/\s+/),
);
const SPELLINGS = new Map(
  Object.entries({
    cannot: 'not',
    '>or=': '≥',
    '<or=': '≤',
    '>=': '≥',
    '<=': '≤',
    'â‰¥': '≥',
    'â‰¤': '≤',
    '⩾': '≥',
    '⩽': '≤',
    '+-': '±',
    '×': 'x',
    '&': 'and',
    '[': '(',
    ']': ')',
    fold: 'times',
    everyday: 'daily',
  }),
);
const ABBREVIATION = /^(?:dr|mrs?|ms|vs|eg|ie|approx|no|fig|st|al|pt|q|[a-z]|bid|tid|qid|qd|po|prn|iv|im)$/;
/** A list's number, at the start of a line or as "1)" in running text, and the marks of a quotation. */
const LIST_NUMBER =
  /^[^\S\n]*(?:>[^\S\n]*)*\d{1,3}(?=[.)][^\S\n]+\S)|\d(?=\) \p{L})(?<=\s\(?\d)(?<!\([^()]{2,200})|^[^\S\n]*(?:>[^\S\n]+)+(?=\D)/gmu;

function keyOf(text: string): string {
  if (/^[A-Za-z]+$/.test(text)) return SPELLINGS.get(text.toLowerCase()) ?? text.toLowerCase();
  const lower = text.normalize('NFKC').toLowerCase().replace('’', "'");
  if (lower.endsWith("n't")) return 'not';
  const bare = lower.length > 1 ? lower.replace(/'s$|[./ ]/g, '') : lower;
  return SPELLINGS.get(bare) ?? bare;
}

function stemOf(key: string): string | undefined {
  if (FUNCTION_WORDS.has(key) || !/\p{L}/u.test(key)) return undefined;
  return stemmer(key.replace(/[ao]e(?=\p{L})/gu, 'e').replace(/(?<=\p{L}{3})(?:ou(?=r)|is(?=e|ing|at))/u, americanize));
}

const americanize = (british: string): string => (british === 'ou' ? 'o' : 'iz');

/** Whether `token` starts a new statement, given the words before it and the white space between. */
function opensStatement(token: string, gap: string, [earlier, last]: readonly (Word | undefined)[]): boolean {
  if (!last || /\n\s*\n/.test(gap)) return true;
  const isLower = /^\p{Ll}/u.test(token);
  if (gap.includes('\n') && !isLower) {
    const runsOn = FUNCTION_WORDS.has(last.key) || /^[,(/]$/.test(last.key);
    if (/^[-*•+#|]/.test(token) || (!runsOn && !/^[\d(]/.test(token))) return true;
  }
  if (!gap || !/^[.!?]$/.test(last.key)) return false;
  return ABBREVIATION.test(earlier?.key ?? '') ? /^(?:The|He|She|It|We|They|This|No|Do|Take)$/.test(token) : true;
}

/** Splits a text into words. Hyphens, list numbers and emphasis are left out, since a rewrite may change them freely. */
export function readWords(text: string): Word[] {
  const words: Word[] = [];
  let [previousEnd, opens] = [0, false];
  for (const { 0: token, index: start } of text.replace(LIST_NUMBER, (n) => '•'.padStart(n.length)).matchAll(TOKEN)) {
    const last = words.at(-1);
    const end = start + token.length;
    opens ||= opensStatement(token, text.slice(previousEnd, start), [words.at(-2), last]);
    previousEnd = end;
    const isRange = /^[-‐‑–−]$/.test(token) && !opens && /^ ?[\d.]/.test(text.slice(end, end + 2));
    const joinsNumbers = isRange && (last?.value !== undefined || last?.key === '%');
    if (!joinsNumbers && (/^[-‐‑–−*_•#`"“”Â]$/.test(token) || (opens && /^[.)]$/.test(token)))) continue;
    const value = numberOf(token);
    const key = joinsNumbers ? 'to' : value === undefined ? keyOf(token) : String(value);
    words.push({ text: token, key, stem: stemOf(key), value, start, end, opens });
    opens = false;
  }
  return joinNumberWords(words);
}
