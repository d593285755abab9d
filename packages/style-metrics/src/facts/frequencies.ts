import { drugOf, isMisattributed } from './drugs.js';
import { pairFacts, placeIn } from './pair-facts.js';
import { type Fact, finder, type Passage, phrase } from './passage.js';
import { type Problem, problem } from './problem.js';
import { unitAt } from './units.js';

/** How often or when. `interval` is the seconds between two times, for a regular rate. */
export interface Frequency extends Fact {
  readonly interval?: number;
}

const PERIOD = 'seconds?|sec|minutes?|mins?|hours?|hrs?|h|days?|d|weeks?|wks?|months?|mos?|years?|yrs?';
const RANGE = '#(?: (?:to|or) #)?';
const ADVERB = 'hourly|daily|weekly|monthly|yearly|annually|annual';
// "A day" is a rate in "5 mg a day", and a length of time in "for a day" and "a day later".
const A = `(?<! (?:for|in|with|had|has|within|after|than|of|to|about|over|least|almost|nearly|0.5|is|was|on|by|and|or|takes?|lasts?|¶) )an?`;
const RATE = phrase(
  `(?:(${RANGE}) (?:times?|x) )?(?:
    (?:every|each|q) (other|second|2(?= day )|${RANGE}) (${PERIOD})|
    (?:every|each|per|/|q|${A}(?! [a-z]+ (?:after|before|later|earlier|ago|old|or #|long|period|care) )) (${PERIOD})|
    (${RANGE}) hourly|
    (${ADVERB})(?! (?:life|lives|living|activit[a-z]+|tasks?|routines?|function[a-z]*|basis|practice))
  )`,
  'g',
);
const findShorthand = finder({
  '1/day': 'qd|qday|q daily',
  '2/day': 'bid|(?<=(?:mg|mcg|g|po|ml) )bd',
  '3/day': 'tid|tds',
  '4/day': 'qid|qds',
  '1/2day': 'qod|alternate days',
  '1/week': 'qweek|qwk|q weekly',
  '1/2week': 'biweekly|fortnightly',
  '1/minute': 'bpm',
  'as needed':
    'prn|(?:as|when|if|whenever) (?:(?:it is|you|he|she|they) )?(?:need(?:s|ed)?(?! (?:an?|to|more) )|required|necessary)',
  night:
    '(?:every night )?(?:at|before) bed(?:time| time)?|qhs|hs|nocte|nightly|(?:every|each|at|in the) (?:night|evening)|qpm',
  morning: 'qam|(?:every|each|in the) morning',
  'before meals': 'before (?:each |a |every )?(?:meals?|food|eating)|on an empty stomach',
  'with meals': '(?:with|after) (?:each |a |every )?(?:meals?|food|eating)',
});
const PERIOD_OF: Readonly<Record<string, string>> = { daily: 'day', annually: 'year', annual: 'year' };

/** "2/day" for "twice daily", and "1/6hour" for "q6h". */
function rateOf([times = '1', count, counted, single, hours, adverb]: readonly (string | undefined)[]): string {
  const period = counted ?? single ?? (adverb ? (PERIOD_OF[adverb] ?? adverb.slice(0, -2)) : 'hour');
  const length = (count ?? hours ?? '').replace(/other|second/, '2').replace(/^1$/, '');
  return `${times}/${length}${unitAt(`${period} `)?.unit.name}`.replace(/ (?:to|or) /g, '-').replace('/24hour', '/day');
}

/** The rates and times of day in a passage. */
export function findFrequencies(passage: Passage): Frequency[] {
  const rates = passage.find(RATE).map(({ fact, groups }) => ({ ...fact, value: rateOf(groups) }));
  const others = findShorthand(passage).filter(
    ({ from, to }) => !rates.some((rate) => rate.from < to && from < rate.to),
  );
  return [...rates, ...others]
    .sort((a, b) => a.from - b.from)
    .map((fact) => {
      const [, times, length, period] = /^([\d.]+)\/([\d.]*)([a-z]+)$/.exec(fact.value) ?? [];
      const size = unitAt(`${period} `)?.unit.size;
      return { ...fact, interval: size && (size * Number(length || 1)) / Number(times) };
    });
}

const isRate = ({ value }: Fact): boolean => value.includes('/');
const groupOf = (fact: Fact): string =>
  isRate(fact)
    ? 'rate'
    : (fact.value
        .replace(/night|morning/, 'time')
        .split(' ')
        .at(-1) ?? '');
const DOSING = phrase(
  '# (?:mg|mcg|μg|g|ml|units?|iu|tablets?|tabs?|capsules?|pills?|puffs?|drops?|milligrams?)|take|give',
);

/** Compares how often and when something is done. */
export function compareFrequencies(passages: readonly [Passage, Passage]): Problem[] {
  const facts = passages.map(findFrequencies);
  const { pairs, dropped, added } = pairFacts(
    passages,
    facts,
    1.5,
    (pair) => groupOf(pair.source) === groupOf(pair.output),
  );
  const changed = pairs.flatMap((pair): Problem[] => {
    const { source, output } = pair;
    if (source.value === output.value) {
      return isMisattributed(passages, pair, facts[1]) ? [problem('frequency', 'error', source, output)] : [];
    }
    // "Every 12 hours" and "twice a day" differ only in how evenly the doses are spaced.
    const isSameRate = source.interval !== undefined && source.interval === output.interval;
    return [problem('frequency', isSameRate ? 'note' : 'error', source, output)];
  });
  const unmatched = [dropped, added].flatMap((list, side) =>
    list.flatMap((fact): Problem[] => {
      const [here, there] = [passages[side], passages[1 - side]];
      const drug = drugOf(here, fact);
      const covers = (other: Fact): boolean =>
        (other.value === fact.value || (fact.value === '1/day' && groupOf(other) === 'time')) &&
        (!drug || (drugOf(there, other) ?? drug) === drug);
      if (facts[1 - side].some(covers)) return [];
      const isDosing = drug !== undefined || DOSING.test(here.before(fact.from, 10) + here.after(fact.to, 5));
      const severity = isDosing || (isRate(fact) && placeIn(here, fact, there, 0)) ? 'error' : 'note';
      return [side === 0 ? problem('frequency', severity, fact) : problem('frequency', severity, undefined, fact)];
    }),
  );
  return [...changed, ...unmatched];
}
