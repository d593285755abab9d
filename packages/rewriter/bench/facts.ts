// Measures the fact check: faults found, false alarms on people's rewrites, and errors in the glossary's own output.
// Usage: KBA_DATA=DIR npx tsx packages/rewriter/bench/facts.ts [--train] [--bare] [--show NAME]
// --train measures on training data, which is where the check is tuned. --bare leaves out the glossary's equivalents.
import { parseArgs } from 'node:util';
import { createRewriter } from '@kba/rewriter';
import { createFactCheck, type Problem } from '@kba/style-metrics';
import { pairsOf, percent, sentencesOf } from './data.js';
import { FAULTS } from './faults.js';

const { values } = parseArgs({
  options: { train: { type: 'boolean' }, bare: { type: 'boolean' }, show: { type: 'string' } },
});
const PER_FAULT = 500;

const rewriter = await createRewriter();
const check = values.bare ? createFactCheck() : rewriter.check;
const errorsIn = (source: string, output: string): Problem[] =>
  check(source, output).filter(({ severity }) => severity === 'error');

function show(name: string, source: string, output: string): void {
  if (!values.show || !name.includes(values.show)) return;
  const errors = errorsIn(source, output).map(
    ({ kind, source: a, output: b }) =>
      `${kind}[${a ? source.slice(a.start, a.end) : ''}|${b ? output.slice(b.start, b.end) : ''}]`,
  );
  console.log(`  ${name} ${errors.join(' ')}\n  < ${source}\n  > ${output}`);
}

const names = values.train ? ['plaba/train'] : ['clinical-notes/valid', 'plaba/valid'];
const sets = await Promise.all(names.map(pairsOf));
const small = await sentencesOf('cochrane-small/expert.tsv');
const seen = new Set(small);
// The validation sets hold few doses and sides, so Cochrane sentences that were not used for tuning make up the number.
const extra = values.train
  ? small
  : (await sentencesOf('cochrane-large/expert.tsv.gz')).filter((text) => !seen.has(text));
const sentences = [...sets.flat().map(({ expert }) => expert), ...extra];

console.log("Errors given for people's rewrites");
const accepted: [string, string][] = [];
for (const [i, pairs] of sets.entries()) {
  const rewrites = pairs.flatMap(({ expert, lay }) => lay.map((text): [string, string] => [expert, text]));
  const kinds = rewrites.map(([source, output]) => new Set(errorsIn(source, output).map(({ kind }) => kind)));
  for (const [j, pair] of rewrites.entries()) {
    if (kinds[j].size === 0) accepted.push(pair);
    else show(`people ${[...kinds[j]].join(' ')}`, ...pair);
  }
  const counts = [...new Set(kinds.flatMap((set) => [...set]))].map(
    (kind) => `${kind} ${kinds.filter((set) => set.has(kind)).length}`,
  );
  console.log(
    `${names[i]}: ${percent(kinds.filter(({ size }) => size > 0).length, rewrites.length)} of ${rewrites.length} (${counts.join(', ')})`,
  );
}

console.log("\nErrors given for the glossary's rewrites");
const sample = sentences.slice(0, 20_000);
const plain = await rewriter.rewriteAll(sample, { terms: 'replace' });
const lay = [...accepted.map(([, text]) => text), ...plain.map(({ output }) => output)].slice(0, 20_000);
for (const [name, rewrites] of Object.entries({
  auto: await rewriter.rewriteAll(sample),
  replace: plain,
  explain: await rewriter.rewriteAll(sample, { terms: 'explain' }),
  'to expert': await rewriter.rewriteAll(lay, { to: 'expert' }),
})) {
  const failed = rewrites.filter(({ input, output }) => errorsIn(input, output).length > 0);
  for (const { input, output } of failed) show(`glossary ${name}`, input, output);
  console.log(`${name}: ${failed.length} of ${rewrites.length}`);
}

console.log("\nFaults found, when planted in: the sentence itself, the glossary's rewrite, a person's rewrite");
let state = 1;
function pick<Item>(items: readonly Item[]): Item {
  state = (state * 48_271) % 2_147_483_647;
  return items[state % items.length];
}
for (const [name, plant] of Object.entries(FAULTS)) {
  const fitting = sentences.filter((text) => plant(text, pick)).slice(0, PER_FAULT);
  const hosts = [
    fitting.map((text) => [text, text]),
    (await rewriter.rewriteAll(fitting, { terms: 'replace' })).map(({ input, output }) => [input, output]),
    accepted.filter(([source]) => plant(source, pick)),
  ];
  const cells = hosts.map((pairs, host) => {
    const planted = pairs
      .map(([source, output]) => [source, plant(output, pick) ?? ''])
      .filter(([, faulty]) => faulty)
      .slice(0, PER_FAULT);
    const missed = planted.filter(([source, faulty]) => errorsIn(source, faulty).length === 0);
    for (const [source, faulty] of missed) show(`missed${host} ${name}`, source, faulty);
    return `${percent(planted.length - missed.length, planted.length)} of ${planted.length}`.padStart(16);
  });
  console.log(name.padEnd(20), cells.join(''));
}
