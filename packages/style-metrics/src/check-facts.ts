/** A stretch of a text, as offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A fact that a rewrite dropped (`source` only), invented (`output` only) or changed (both). */
export interface Problem {
  readonly kind: 'number' | 'unit' | 'frequency' | 'direction' | 'side' | 'negation';
  readonly severity: 'error' | 'note';
  readonly source?: Span;
  readonly output?: Span;
}

interface Fact extends Span {
  readonly value: string;
}

/** Finds the words of each value. A value's pattern lists its spellings. */
function finder(
  spellings: Readonly<Record<string, string>>,
  before = String.raw`(?<![\p{L}\d])`,
): (text: string) => Fact[] {
  const values = Object.keys(spellings);
  const groups = Object.values(spellings).map((pattern) => `(${pattern})`);
  const pattern = new RegExp(`${before}(?:${groups.join('|')})(?!(?<=\\p{L})\\p{L})`, 'giu');
  return (text) =>
    Array.from(text.matchAll(pattern), (match) => ({
      value: values[match.slice(1).findIndex(Boolean)],
      start: match.index,
      end: match.index + match[0].length,
    }));
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMBER = new RegExp(
  String.raw`(?:(?<![\p{L}\d])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\p{L}\d.])(?=\.\d))(?:\.\d+)?|[½¼¾⁰¹²³⁴-⁹]+|\b(?:${NUMBER_WORDS.join('|')}|half)\b`,
  'giu',
);

function findNumbers(text: string): Fact[] {
  return Array.from(text.matchAll(NUMBER), ({ 0: written, index }) => {
    const word = written.toLowerCase();
    const value = NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : Number(word.replaceAll(',', ''));
    return { value: Number.isNaN(value) ? word : String(value), start: index, end: index + written.length };
  });
}

const FINDERS: Readonly<Record<Problem['kind'], (text: string) => Fact[]>> = {
  number: findNumbers,
  unit: finder(
    {
      mcg: 'mcg|[µμu]g|microgram(?:me)?s?',
      mg: 'mg|milligram(?:me)?s?',
      g: String.raw`(?<!\.)g|gram(?:me)?s?`,
      kg: 'kg|kilogram(?:me)?s?',
      lb: 'lbs?|pounds?',
      ml: 'ml|cc|millilit(?:er|re)s?',
      dl: 'dl|decilit(?:er|re)s?',
      l: 'l|lit(?:er|re)s?',
      mm: 'mm|millimet(?:er|re)s?',
      cm: 'cm|centimet(?:er|re)s?',
      mmhg: 'mmhg',
      mmol: 'mmol|millimoles?',
      meq: 'meq|milliequivalents?',
      unit: 'iu|units?',
      '%': '%|per ?cent',
    },
    String.raw`(?<!\p{L})`,
  ),
  frequency: finder({
    once: 'once',
    twice: String.raw`twice|b\.?i\.?d`,
    thrice: String.raw`thrice|t\.?i\.?d`,
    fourTimes: String.raw`q\.?i\.?d`,
    minute: 'min|minutes?',
    hour: 'hourly|hours?|hrs?',
    day: 'daily|days?',
    week: 'weekly|weeks?',
    month: 'monthly|months?',
    year: 'yearly|annually|years?',
  }),
  direction: finder(
    {
      above: String.raw`>|\b(?:(?:more|greater|higher) than|above|over(?= (?:\d|${NUMBER_WORDS.join('|')})[a-z]*)\b)`,
      below: String.raw`<|\b(?:(?:less|fewer|lower) than|below|under(?= (?:\d|${NUMBER_WORDS.join('|')})[a-z]*)\b)`,
      atLeast: String.raw`≥|\bat least`,
      atMost: String.raw`≤|\b(?:at most|up to)`,
    },
    '',
  ),
  side: finder({ left: 'left', right: 'right' }),
  negation: finder({
    not: String.raw`no|not|never|none|neither|nor|nothing|without|cannot|\p{L}+n['’]t|den(?:y|ies|ied)|negative for`,
  }),
};

/**
 * Compares the numbers, units, time words, comparisons, sides and negations of a sentence with those of its rewrite.
 * They must agree in value and order. It does not know drug names or what a negation applies to, so an empty result
 * does not prove a rewrite right.
 */
export function checkFacts(source: string, output: string): Problem[] {
  const span = (fact: Fact | undefined): Span | undefined => fact && { start: fact.start, end: fact.end };
  return Object.entries(FINDERS).flatMap(([kind, find]): Problem[] => {
    const [before, after] = [find(source), find(output)];
    const first = [...(before.length > after.length ? before : after).keys()].find(
      (i) => before[i]?.value !== after[i]?.value,
    );
    if (first === undefined) return [];
    const [from, to] = [
      before.length >= after.length ? before[first] : undefined,
      after.length >= before.length ? after[first] : undefined,
    ];
    return [{ kind: kind as Problem['kind'], severity: 'error', source: span(from), output: span(to) }];
  });
}
