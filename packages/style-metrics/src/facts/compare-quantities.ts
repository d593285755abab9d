import { drugOf, isMisattributed } from './drugs.js';
import { findFrequencies } from './frequencies.js';
import { type Pair, type Pairing, pairFacts, placeIn } from './pair-facts.js';
import type { Passage } from './passage.js';
import { type Problem, problem } from './problem.js';
import { findQuantities, type Quantity } from './quantities.js';
import { convert } from './units.js';

const NEGATED = / (?:not|never|no|avoid) (?:[^ ¶;,]+ ){0,6}$/;

const isWeak = ({ role }: Quantity): boolean => role === 'aside' || role === 'label';

/** Whether `written` is `exact` to its own precision. A tolerance is a share of the value. */
function isRounded(exact: number, written: number, tolerance: number): boolean {
  const [whole, decimals] = String(Math.abs(written)).split('.');
  const step = decimals ? 10 ** -decimals.length : 10 ** (/0*$/.exec(whole)?.[0].length ?? 0);
  return Math.abs(exact - written) <= Math.min(step / 2, Math.abs(exact) * tolerance) + 1e-9;
}

/** Whether two quantities are one amount in different units: 165 kg and 364 pounds, or 50% and half. */
function isConverted(a: Quantity, b: Quantity): boolean {
  if (String(a.per.map(({ name }) => name)) !== String(b.per.map(({ name }) => name))) return false;
  if (a.unit && b.unit) {
    const converted = a.unit === b.unit ? undefined : convert(a.amount, a.unit, b.unit);
    const tolerance = a.unit.dimension === 'time' ? 0.09 : a.role === 'dose' ? 0 : 0.02;
    return converted !== undefined && Math.abs(converted - b.amount) <= Math.abs(converted) * tolerance + 1e-9;
  }
  const [percent, share] = a.unit ? [a, b] : [b, a];
  return percent.unit?.name === '%' && share.role !== 'label' && Math.abs(percent.amount - 100 * share.amount) < 0.5;
}

/** The shares that a passage states as "1 in 4" or "1/2", for each of the two numbers. */
function sharesOf(passage: Passage, quantities: readonly Quantity[]): Map<Quantity, number> {
  return new Map(
    quantities.slice(1).flatMap((whole, i) => {
      const part = quantities[i];
      const link = passage.after(part.to, whole.from - part.to);
      const isShare =
        /^(?:\/|(?:[a-z]+ )?(?:in|of|out of|per)(?: every| the)?) $/.test(link) && part.amount < whole.amount;
      return isShare ? [part, whole].map((quantity) => [quantity, part.amount / whole.amount] as const) : [];
    }),
  );
}

function compareUnits({ source, output }: Pair<Quantity>): Problem[] {
  const [before, after] = [source, output].map(({ unit, per }) => [unit, ...per].map((part) => part?.name).join('/'));
  if (before === after) return [];
  if (!source.unit) return output.role === 'dose' ? [problem('unit', 'note', undefined, output)] : [];
  const isShortened = !output.unit || before.startsWith(`${after}/`);
  if (!isShortened) return [problem('unit', 'error', source, output)];
  return [
    problem('unit', source.role === 'dose' || output.role === 'dose' ? 'error' : 'note', source, output.unit && output),
  ];
}

function compareBounds(passages: readonly [Passage, Passage], { source, output, inPlace }: Pair<Quantity>): Problem[] {
  const [before, after] = [source.bound, output.bound];
  if (before && after) {
    if (before.sense === after.sense) {
      const moved = before.inclusive !== after.inclusive && !before.loose && !after.loose;
      return moved ? [problem('comparator', 'note', source, output)] : [];
    }
    // "Do not take more than 5" is "take at most 5".
    const [a, b] = [source, output].map(({ from }, side) => NEGATED.test(passages[side].before(from, 12)));
    const isRestated = a !== b && (a ? after : before).sense === 'below';
    const isMeant = !before.loose || !after.loose;
    return isMeant && !isRestated ? [problem('direction', 'error', source, output)] : [];
  }
  if (isWeak(source) && !inPlace && !before) return [];
  if (before && !before.loose && (source.inRange || !output.inRange)) return [problem('comparator', 'error', source)];
  return after && !after.loose && !source.inRange ? [problem('comparator', 'error', undefined, output)] : [];
}

/** Whether the top number of a reading such as 120/80 became the bottom one. */
function isInverted([source, output]: readonly Passage[], pair: Pair<Quantity>): boolean {
  const bottom = /^(?:\/|over) (\S+) /.exec(source.after(pair.source.to))?.[1];
  return (
    bottom !== pair.source.value &&
    ['/', 'over'].some((link) => output.before(pair.output.from).endsWith(` ${bottom} ${link} `))
  );
}

/** Pairs the numbers of two passages one by one, if nothing else differs. Then no number has merely moved. */
function pairInOrder(
  passages: readonly Passage[],
  before: readonly Quantity[],
  after: readonly Quantity[],
): Pairing<Quantity> | undefined {
  const [a, b] = passages.map(({ keys }) =>
    keys.replace(/(?<= )-?\d[\d.]* (?:[a-zμ]{1,5} )?(?:\/ (?:kg|m \d) )?/g, '# '),
  );
  if (a !== b || before.length !== after.length) return undefined;
  return {
    pairs: before.map((source, i) => ({ source, output: after[i], closeness: 0, inPlace: true })),
    dropped: [],
    added: [],
  };
}

/** Compares numbers, with their units and bounds. */
export function compareQuantities(passages: readonly [Passage, Passage]): Problem[] {
  const [before, after] = passages.map(findQuantities);
  if (before.length + after.length === 0) return [];
  const shares = [sharesOf(passages[0], before), sharesOf(passages[1], after)];
  const isShare = (share: number | undefined, { amount, unit }: Quantity): boolean =>
    share !== undefined && isRounded(share * (unit?.name === '%' ? 100 : 1), amount, 0.05);
  const isRestated = (a: Quantity, b: Quantity): boolean =>
    isConverted(a, b) || isShare(shares[0].get(a), b) || isShare(shares[1].get(b), a);
  const isNearly = (a: Quantity, b: Quantity): boolean => {
    const amount = a.unit?.name === '%' && !b.unit && b.amount < 1 ? b.amount * 100 : b.amount;
    const isHedged =
      (b.inRange || b.bound) &&
      !a.inRange &&
      !a.bound &&
      Math.abs(a.amount - amount) <= 0.1 * a.amount &&
      amount % 5 === 0;
    return (
      a.role !== 'dose' && (Boolean(isHedged) || (!Number.isInteger(a.amount) && isRounded(a.amount, amount, 0.05)))
    );
  };
  const restates = (b: Quantity): boolean => before.some((a) => isRestated(a, b));
  const { pairs, dropped, added } =
    pairInOrder(passages, before, after) ??
    pairFacts(passages, [before, after], 2, ({ source, output, inPlace, closeness }) => {
      if (inPlace) return true;
      if (isNearly(source, output)) return true;
      const isNew = !before.some((a) => a.value === output.value || isNearly(a, output)) && !restates(output);
      if (!isWeak(source) && !isWeak(output)) return isNew && (closeness > 0 || source.unit === output.unit);
      const [a, b] = [source, output].map(({ from }, side) => passages[side].words[from - 1]?.stem);
      return isNew && (source.role === 'label' ? a !== undefined && a === b : closeness >= 1.5);
    });

  const problems = pairs.flatMap((pair): Problem[] => {
    const { source, output } = pair;
    if (source.value !== output.value) {
      if (isRestated(source, output)) return compareBounds(passages, pair);
      return [problem('number', isNearly(source, output) ? 'note' : 'error', source, output)];
    }
    if (isInverted(passages, pair)) return [problem('number', 'error', source, output)];
    const isMoved = source.role === 'dose' && isMisattributed(passages, pair, after);
    return isMoved
      ? [problem('dose', 'error', source, output)]
      : [...compareUnits(pair), ...compareBounds(passages, pair)];
  });

  // A number may have moved into a frequency, or out of one: "in 24 hours" and "every 24 hours".
  const [wasTimed, isTimed] = passages.map(
    (passage) => new Set(findFrequencies(passage).flatMap(({ from, to }) => passage.after(from, to - from).split(' '))),
  );
  for (const source of dropped) {
    const drug = source.role === 'dose' ? drugOf(passages[0], source) : undefined;
    const isKept =
      !(source.role === 'dose' && placeIn(passages[0], source, passages[1], 0)) &&
      after.some(
        (b) =>
          b.value === source.value && b.unit === source.unit && (!drug || (drugOf(passages[1], b) ?? drug) === drug),
      );
    if (isWeak(source) || isKept || after.some((b) => isRestated(source, b))) continue;
    if (source.role !== 'dose' && isTimed.has(source.value)) continue;
    const isCourse =
      source.unit?.dimension === 'time' &&
      / (?:for|x) (?:\d+ to )?$/.test(passages[0].before(source.from)) &&
      after.some(({ role }) => role === 'dose');
    if (source.role === 'dose' || isCourse) problems.push(problem('dose', 'error', source));
    else problems.push(problem(source.role === 'statistic' ? 'statistic' : 'number', 'note', source));
  }
  for (const output of added) {
    const isKnown = before.some((a) => a.value === output.value && (!output.unit || !a.unit || a.unit === output.unit));
    if (isWeak(output) || isKnown || restates(output) || (output.role !== 'dose' && wasTimed.has(output.value)))
      continue;
    const severity = before.some((a) => isNearly(a, output)) ? 'note' : 'error';
    problems.push(problem(output.role === 'dose' ? 'dose' : 'number', severity, undefined, output));
  }
  return problems;
}
