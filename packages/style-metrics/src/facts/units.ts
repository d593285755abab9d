/** A unit. Two of one dimension convert by their sizes. */
export interface Unit {
  readonly name: string;
  readonly dimension: string;
  readonly size: number;
}

const [HOUR, DAY] = [3600, 86_400];

// For each dimension: a unit's size, then its spellings. The first is its name.
const TABLE: Readonly<Record<string, readonly (readonly [number, string])[]>> = {
  mass: [
    [1e-12, 'pg|picograms?'],
    [1e-9, 'ng|nanograms?'],
    [1e-6, 'mcg|[μu]g|microgram(?:me)?s?'],
    [1e-3, 'mg|mgs|milligram(?:me)?s?'],
    [1, 'g|gm|gram(?:me)?s?'],
    [1e3, 'kg|kgs|kilos?|kilogram(?:me)?s?'],
    [453.592, 'lb|lbs|pounds?'],
    [28.3495, 'oz|ounces?'],
  ],
  volume: [
    [1e-6, 'mcl|[μu]l|microlit(?:er|re)s?'],
    [1e-3, 'ml|mls|cc|millilit(?:er|re)s?'],
    [0.1, 'dl|decilit(?:er|re)s?'],
    [1, 'l|lit(?:er|re)s?'],
    [0.005, 'tsp|teaspoon(?:ful)?s?'],
    [0.015, 'tbsp|tablespoon(?:ful)?s?'],
    [0.24, 'cup|cups'],
  ],
  pressure: [
    [1, 'mmhg|mm hg|millimet(?:er|re)s? of mercury'],
    [7.5006, 'kpa|kilopascals?'],
  ],
  length: [
    [1e-9, 'nm|nanomet(?:er|re)s?'],
    [1e-6, 'μm|um|microns?|micromet(?:er|re)s?'],
    [1e-3, 'mm|millimet(?:er|re)s?'],
    [0.01, 'cm|centimet(?:er|re)s?'],
    [1, 'm|met(?:er|re)s?|square met(?:er|re)s?'],
    [1e3, 'km|kilomet(?:er|re)s?'],
    [0.0254, 'inch|inches'],
    [0.3048, 'ft|feet|foot'],
    [1609.34, 'mile|miles'],
  ],
  amount: [
    [1e-12, 'pmol|picomoles?'],
    [1e-9, 'nmol|nanomoles?'],
    [1e-6, 'μmol|umol|micromoles?'],
    [1e-3, 'mmol|millimoles?'],
    [1, 'mol|moles?'],
  ],
  charge: [[1, 'meq|milliequivalents?']],
  activity: [
    [1e-3, 'miu|mu|milliunits?|milli international units?'],
    [1, 'unit|units|u|iu|international units?'],
  ],
  time: [
    [1e-3, 'ms|msec|milliseconds?'],
    [1, 'second|seconds|secs?'],
    [60, 'minute|minutes|mins?'],
    [HOUR, 'hour|hours|hrs?|h'],
    [DAY, 'day|days|d'],
    [7 * DAY, 'week|weeks|wks?'],
    [30.44 * DAY, 'month|months|mos?'],
    [365.25 * DAY, 'year|years|yrs?|yo|y'],
    [3652.5 * DAY, 'decade|decades'],
  ],
  temperature: [
    [1, 'celsius|centigrade|(?:°|o|degrees?) (?:c|celsius|centigrade)|c'],
    [5 / 9, 'fahrenheit|(?:°|o|degrees?) (?:f|fahrenheit)|f'],
  ],
  energy: [[1, 'kcal|calories?|kilocalories?']],
  radiation: [
    [0.01, 'cgy|centigrays?'],
    [1, 'gy|grays?'],
  ],
  percent: [[1, '%|percent|per cent|percentage']],
  tablet: [[1, 'tablet|tablets|tabs?|pills?|capsules?|caps?']],
  puff: [[1, 'puff|puffs|inhalations?|sprays?']],
  drop: [[1, 'drop|drops|gtts?']],
};

const UNITS = Object.entries(TABLE).flatMap(([dimension, units]) =>
  units.map(([size, spellings]) => ({ name: spellings.split('|')[0], dimension, size, spellings })),
);
const UNIT = new RegExp(`^(?:${UNITS.map(({ spellings }) => `(${spellings})`).join('|')}) `, 'u');

/** The unit that some keys start with, and how many of them spell it. */
export function unitAt(keys: string): { unit: Unit; length: number } | undefined {
  const match = UNIT.exec(keys);
  return match ? { unit: UNITS[match.slice(1).findIndex(Boolean)], length: match[0].split(' ').length - 1 } : undefined;
}

/** A value in another unit, if the two measure the same thing. */
export function convert(value: number, from: Unit, to: Unit): number | undefined {
  if (from.dimension !== to.dimension) return undefined;
  const zero = ({ name }: Unit): number => (name === 'fahrenheit' ? 32 : 0);
  return ((value - zero(from)) * from.size) / to.size + zero(to);
}
