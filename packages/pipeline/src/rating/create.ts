import type { Style } from '@kba/corpus';
import { createRewriter, type GlossaryOptions } from '@kba/rewriter';
import { createRandom } from '@kba/ssl-noise';
import type { Outputs } from '@kba/style-metrics';
import { digestOf } from '../digest.js';
import { PipelineError } from '../errors.js';
import { withDefinitions } from './definitions.js';
import { renderRatingPage } from './page.js';

const FORMAT = { format: 'kba-rating-key', version: 1 } as const;

/** Options of {@link createRating}. The glossary's give the definitions. */
export interface RatingOptions extends GlossaryOptions {
  /** The style that the systems were asked for. Default `lay`. */
  readonly to?: Style;
  /** How many sentences to draw. Every system's output for each is rated. Default 50. */
  readonly sample?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** What the raters must not see. Items count from 1, in the order of the page. */
export interface RatingKey {
  readonly format: string;
  readonly version: number;
  readonly study: string;
  readonly to: Style;
  readonly seed: number;
  readonly items: readonly {
    readonly line: number;
    /** Several, if they wrote the same. */
    readonly systems: readonly string[];
    readonly source: string;
    readonly output: string;
    readonly references: readonly string[];
  }[];
}

function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  const drawn = items.map((item) => ({ item, place: random() }));
  return drawn.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

/** A page on which people rate a blinded sample of outputs (Xu et al. 2022, figure 3), and the key that unblinds it. */
export async function createRating(
  { sources, references, systems }: Outputs,
  options: RatingOptions = {},
): Promise<{ page: string; key: RatingKey }> {
  const { to = 'lay', sample = 50, seed = 0 } = options;
  if (!Number.isInteger(sample) || sample < 1)
    throw new RangeError(`sample is ${sample}, but it must be a whole number from 1.`);
  const short = systems.find(({ outputs }) => outputs.length !== sources.length);
  if (short)
    throw new RangeError(
      `There are ${sources.length} sources, but ${short.name} has ${short.outputs.length} outputs. Give one for each.`,
    );
  const lines = shuffled(
    [...sources.keys()].filter((i) => sources[i].trim()),
    createRandom(seed, 'sample'),
  ).slice(0, sample);
  const drawn = lines.flatMap((i) =>
    Array.from(new Set(systems.map(({ outputs }) => outputs[i])), (output) => ({
      line: i + 1,
      systems: systems.filter(({ outputs }) => outputs[i] === output).map(({ name }) => name),
      source: sources[i],
      output,
      references: references?.[i] ?? [],
    })),
  );
  if (drawn.length === 0)
    throw new PipelineError('KBA_NO_DATA', 'There is no sentence to rate. Give some, and a system.');
  // The systems' names salt the order, so that a rater who knows the seed still cannot work it out.
  const items = shuffled(drawn, createRandom(seed, 'order', digestOf(drawn)));
  const study = digestOf([to, items]).slice(0, 12);
  const glossary = await createRewriter(options);
  const shown = items.map(async ({ source, output }) => ({
    source: await withDefinitions(source, glossary),
    output: await withDefinitions(output, glossary),
  }));
  return {
    page: await renderRatingPage({ id: study, items: await Promise.all(shown) }),
    key: { ...FORMAT, study, to, seed, items },
  };
}

/** Reads a key that was stored as JSON. */
export function parseRatingKey(text: string, file: string): RatingKey {
  let key: Partial<RatingKey> | undefined;
  try {
    key = JSON.parse(text);
  } catch {
    key = undefined;
  }
  if (key?.format !== FORMAT.format || !Array.isArray(key.items)) {
    throw new PipelineError(
      'KBA_BAD_RATINGS',
      `${file} is cut short, or is not a key from "kba rate create". Check the path.`,
    );
  }
  if (Number(key.version) > FORMAT.version) {
    throw new PipelineError(
      'KBA_BAD_RATINGS',
      `${file} has format version ${key.version}, and this release reads up to ${FORMAT.version}. Upgrade kba.`,
    );
  }
  return key as RatingKey;
}
