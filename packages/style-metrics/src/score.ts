/** A metric's value, with the settings that are needed to compare it with another. */
export interface Score {
  readonly score: number;
  readonly signature: string;
  /** Why the value may mislead, if it may. */
  readonly warning?: string;
}

/** For each output, the texts that it is compared with. */
export type References = readonly (readonly string[])[];

/** Checks that every output has a partner in another list. */
export function checkAligned(outputs: readonly unknown[], others: readonly unknown[], name: string): void {
  if (outputs.length === others.length) return;
  throw new RangeError(`There are ${outputs.length} outputs but ${others.length} ${name}. Give one for each output.`);
}

/** Checks that every output has a list of at least one reference. */
export function checkReferences(outputs: readonly string[], references: References): void {
  checkAligned(outputs, references, 'lists of references');
  const bare = references.findIndex((list) => !Array.isArray(list) || list.length === 0);
  if (bare >= 0) throw new RangeError(`Output ${bare + 1} has no list of references. Give [reference] at least.`);
}
