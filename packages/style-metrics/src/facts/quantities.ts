import { findDrugs } from './drugs.js';
import { findFrequencies } from './frequencies.js';
import { type Fact, type Passage, phrase } from './passage.js';
import { type Unit, unitAt } from './units.js';

/** A limit that a number sets, as in "under 5". A `loose` one may be none: "over 5 days". */
export interface Bound {
  readonly sense: 'above' | 'below';
  readonly inclusive: boolean;
  readonly loose: boolean;
}

/** A number with what belongs to it. */
export interface Quantity extends Fact {
  readonly amount: number;
  readonly unit?: Unit;
  /** The "kg" of "mg/kg". Time is never one, since "a day" is a frequency. */
  readonly per: readonly Unit[];
  readonly bound?: Bound;
  readonly inRange: boolean;
  /** A `label` is part of a name, as in B12. An `aside` is a small number word, which prose adds and drops freely. */
  readonly role: 'dose' | 'statistic' | 'label' | 'aside' | 'number';
}

const FILLER = '(?:(?:the|an?|about|approximately|ages?|aged|of|just|total|is|was|dose|daily|:|\\$) )*';
const leading = (pattern: string): RegExp => new RegExp(` (?:${pattern}) ${FILLER}$`);
const trailing = (pattern: string): RegExp => new RegExp(`^(?:(?:of age|[a-z]+) )?(?:or|and) (?:${pattern}) (?!than)`);
const MORE = 'more|greater|higher|older|longer|larger|bigger|later|heavier|faster';
const LESS = 'less|fewer|lower|younger|shorter|smaller|earlier|lighter|slower';

const BOUNDS: readonly (readonly [RegExp, Bound['sense'], 'inclusive' | 'strict' | 'loose'])[] = [
  [
    leading(
      `≤|at most|up to|at or (?:under|below)|max|maximum|(?:no|not) (?:${MORE}) than|not to exceed|(?:${LESS}) than or equal to`,
    ),
    'below',
    'inclusive',
  ],
  [
    leading(`≥|at least|at or (?:over|above)|minimum|(?:no|not) (?:${LESS}) than|(?:${MORE}) than or equal to`),
    'above',
    'inclusive',
  ],
  [leading(`>|(?:${MORE}) than|above|exceed(?:s|ed|ing)?|in excess of|beyond|upwards of`), 'above', 'strict'],
  [leading(`<|(?:${LESS}) than|below|under`), 'below', 'strict'],
  [leading('over|after|past|as (?:few|little|low|young|early) as'), 'above', 'loose'],
  [leading('within|before|until|first|limit(?:ed)?(?: [a-z]+){0,3}|as (?:many|much|high|long) as'), 'below', 'loose'],
];
const TRAILING_BOUNDS = [
  [trailing(`${MORE}|above|over|up`), 'above'],
  [trailing(`${LESS}|below|under`), 'below'],
] as const;

const STATISTIC = phrase(`
  (?:p|n|r|z|t|f|i|ci|sd|se|sem|md|smd|wmd|rr|aor|ahr|rd|iqr|auc|nnt[bh]?|df|chi|tau|±|p values?|confidence intervals?|
  odds ratio|hazard ratio|risk ratio|relative risk|standard deviation|mean difference|interquartile range)
  (?: (?:[=<>≤≥:,(%]|\\)(?! ,)|#|of|to|was))*(?= $)`);
const PER =
  /^(?:\( [^ ]+ \) )?(?:of (?:[a-z]+ ){1,3}?)??(?:\/|per|(?:for|in) (?:each|every)|each|every|a(?= (?:k|pound|day|week|min))) (?:\d[\d.]* )?/;
const DOSED = /^(?:volume|activity|charge|tablet|puff|drop|mass|amount|radiation)$/;

const countWords = (keys: string): number => keys.split(' ').length - 1;

/** The unit after a number, with its denominators. `to` is the word after its first part. */
function readUnit(passage: Passage, at: number): { unit?: Unit; per: Unit[]; to: number; rest: number } {
  const isPart = (passage.words[at - 1].value as number) < 1; // "half a tablet"
  const from = at + (isPart ? countWords(/^(?:of )?an? /.exec(passage.after(at))?.[0] ?? '') : 0);
  const first = unitAt(passage.after(from));
  // The capital of "3D" or "60 M" is no day or metre, and the c of "HbA1c" no degree.
  const isInName =
    /^[cdfhlmuy]$/.test(passage.words[from]?.key) &&
    passage.words[at - 2]?.end === passage.words[at - 1].start &&
    /\p{Lu}(?<![QXT])$/u.test(passage.words[at - 2].text);
  if (!first || isInName || /^[DHMY]$/.test(passage.words[from].text)) return { per: [], to: at, rest: at };
  const per: Unit[] = [];
  let rest = from + first.length;
  for (let link = PER.exec(passage.after(rest)); link; link = PER.exec(passage.after(rest))) {
    const next = unitAt(passage.after(rest + countWords(link[0])));
    if (!next) break;
    if (next.unit.dimension !== 'time') per.push(next.unit);
    rest += countWords(link[0]) + next.length;
  }
  return { unit: first.unit, per, to: from + first.length, rest };
}

function readBound(passage: Passage, at: number, rest: number, unit: Unit | undefined): Bound | undefined {
  const [before, after] = [passage.before(at), passage.after(rest)];
  const following = TRAILING_BOUNDS.find(([pattern]) => pattern.test(after));
  if (following) return { sense: following[1], inclusive: true, loose: false };
  const [, sense, type] = BOUNDS.find(([pattern]) => pattern.test(before)) ?? [];
  if (!sense) return after.startsWith('+ ') ? { sense: 'above', inclusive: true, loose: true } : undefined;
  // "Over 5 mg" is a bound, but "over 5 days" is as often a span of time.
  const isOver = before.endsWith(' over ') && (unit?.dimension !== 'time' || /^(?:old|of age) /.test(after));
  const isPressure = / \d+ over $/.test(before);
  return isPressure ? undefined : { sense, inclusive: type === 'inclusive', loose: type === 'loose' && !isOver };
}

function roleOf(passage: Passage, at: number, { unit, per }: Pick<Quantity, 'unit' | 'per'>): Quantity['role'] {
  const [word, last] = [passage.words[at], passage.words[at - 1]];
  const isConcentration =
    per.some(({ dimension }) => dimension === 'volume') || unit?.name === 'kg' || unit?.name === 'lb';
  const isJoined =
    last?.stem && last.key !== 'x' && word.start - last.end <= (/.\p{Lu}|^\p{Lu}$/u.test(last.text) ? 1 : 0);
  const hasCapitals = passage.words.slice(Math.max(0, at - 4), at).some(({ text }) => /^(?:OR|HR)$/.test(text));
  if (STATISTIC.test(passage.before(at, 12)) || /^% (?:ci|confidence) /.test(passage.after(at + 1))) return 'statistic';
  if (hasCapitals && !Number.isInteger(word.value)) return 'statistic';
  if (unit && DOSED.test(unit.dimension) && !isConcentration) return 'dose';
  if (!unit && (isJoined || / (?:covid|cov|omega|type|phase|disease) $/.test(passage.before(at)))) return 'label';
  const isSpelled = !/\d/.test(word.text);
  return isSpelled && (!unit || /^(?:first|second)$/i.test(word.text)) && (word.value as number) <= 3
    ? 'aside'
    : 'number';
}

/** The numbers of a passage, except those that are part of a frequency. */
export function findQuantities(passage: Passage): Quantity[] {
  const [frequencies, drugs] = [findFrequencies(passage), findDrugs(passage)];
  const quantities: Quantity[] = [];
  // From the last to the first, because in "5 to 10 mg" the 5 takes the unit of the 10.
  for (let at = passage.words.length - 1; at >= 0; at--) {
    const { value: amount, key } = passage.words[at];
    if (amount === undefined || frequencies.some(({ from, to }) => from <= at && at < to)) continue;
    const own = readUnit(passage, at + 1);
    const next = quantities[0];
    const link = next && next.from - own.rest <= 2 ? passage.after(own.rest, next.from - own.rest) : undefined;
    const { unit, per } =
      !own.unit && roleOf(passage, at, own) !== 'label' && /^(?:to|or|and|,|, and|, or|±) $/.test(link ?? '')
        ? next
        : own;
    const role = roleOf(passage, at, { unit, per });
    quantities.unshift({
      ...passage.fact(at, own.to, key),
      amount,
      unit,
      per,
      bound: readBound(passage, at, own.rest, unit),
      inRange:
        link === 'to ' ||
        /(?: \d[\d.]*(?: %)? to| between(?: [^ ]+){0,3}| about| approximately| around| ~) $/.test(passage.before(at)),
      role: role === 'number' && !unit && drugs.some(({ to }) => to === at) ? 'dose' : role,
    });
  }
  return quantities;
}
