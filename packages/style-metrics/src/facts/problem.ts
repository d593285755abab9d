/** A stretch of a text, as offsets in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const NOUNS = {
  number: 'A number',
  dose: 'A dose',
  statistic: 'A statistic',
  unit: 'A unit',
  frequency: 'A frequency or time of day',
  route: 'The way a medicine is given',
  comparator: 'A bound on a number',
  direction: 'A direction',
  negation: 'A negation',
  hedge: 'A doubt, risk or family history',
  side: 'A side of the body',
  name: 'A name',
};

/** A fact that differs between a source and its rewrite. */
export interface Problem {
  readonly kind: keyof typeof NOUNS;
  /** An `error` makes the rewrite unfit for use. A `note` is a loss that simplifying often accepts. */
  readonly severity: 'error' | 'note';
  readonly change: 'changed' | 'dropped' | 'added';
  /** It never quotes the text. */
  readonly message: string;
  /** Absent if the fact was added. */
  readonly source?: Span;
  /** Absent if the fact was dropped. */
  readonly output?: Span;
}

/** Describes a fact that stands in the source, in the output, or differently in both. */
export function problem(
  kind: Problem['kind'],
  severity: Problem['severity'],
  source: Span | undefined,
  output?: Span,
): Problem {
  const change = source && output ? 'changed' : source ? 'dropped' : 'added';
  return {
    kind,
    severity,
    change,
    message: `${NOUNS[kind]} was ${change}.`,
    ...(source && { source: { start: source.start, end: source.end } }),
    ...(output && { output: { start: output.start, end: output.end } }),
  };
}
