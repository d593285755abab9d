// Times concept matching with HPO on one core.
// Usage: KBA_DATA=DIR npx tsx packages/umls-graph/bench/matching.ts
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createApproximateMatcher, createMatcher, parseLexicon } from '@kba/umls-graph';

const read = (file: string): string => gunzipSync(readFileSync(join(process.env.KBA_DATA ?? '.', file))).toString();
const lexicon = parseLexicon(read('hpo/hp.obo.gz'));
const sentences = ['expert', 'lay'].flatMap((style) =>
  read(`cochrane-large/${style}.tsv.gz`)
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t')[1]),
);

for (const [create, texts] of [
  [createMatcher, sentences],
  [createApproximateMatcher, sentences.filter((_, i) => i % 100 === 0)],
] as const) {
  const began = performance.now();
  const match = create(lexicon);
  const built = performance.now();
  const matches = texts.reduce((total, text) => total + match(text).length, 0);
  const rate = (1000 * texts.length) / (performance.now() - built);
  console.log(
    `${create.name}: ${lexicon.length} terms in ${(built - began).toFixed(0)} ms, ${matches} matches in ${texts.length} sentences, ${rate.toFixed(0)} sentences/s`,
  );
}
