// Scores a neural rewriter with its guard on and off, beside the glossary and two floors.
//   tsx packages/pipeline/bench/medical.ts [--model medical] [--set plaba/valid] [--unguarded] [--outputs FILE]
// It needs KBA_DATA, unless --set is the path of a file of pairs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readPairs, writeJsonLines } from '@kba/corpus/node';
import { createRewriter, type Rewrite } from '@kba/rewriter';
import { sari } from '@kba/style-metrics';

const { values } = parseArgs({
  options: {
    model: { type: 'string', default: 'medical' },
    set: { type: 'string', default: 'plaba/valid' },
    unguarded: { type: 'boolean' },
    outputs: { type: 'string' },
  },
});
const pairs = await readPairs(
  existsSync(values.set) ? values.set : join(process.env.KBA_DATA ?? '', `${values.set}.jsonl`),
);
const [sources, references] = [pairs.map(({ expert }) => expert[0]), pairs.map(({ lay }) => lay)];
const glossary = await createRewriter();

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const round = (value: number, digits: number): number => +value.toFixed(digits);

function measure(rewrites: readonly (Pick<Rewrite, 'output'> & Partial<Rewrite>)[]): Record<string, number> {
  const outputs = rewrites.map(({ output }) => output);
  const percent = (holds: (i: number) => unknown): number =>
    round((100 * [...sources.keys()].filter(holds).length) / sources.length, 1);
  const { score, add } = sari(sources, outputs, references);
  return {
    SARI: round(score, 2),
    add: round(add, 2),
    'length ratio': round(outputs.flatMap(wordsOf).length / sources.flatMap(wordsOf).length, 2),
    'fall back, %': percent((i) => rewrites[i].warnings?.some(({ kind }) => kind === 'fallback')),
    'copies, %': percent((i) => String(wordsOf(outputs[i])) === String(wordsOf(sources[i]))),
    'fact errors, %': percent((i) =>
      glossary.check(sources[i], outputs[i]).some(({ severity }) => severity === 'error'),
    ),
  };
}

const firstWords = (text: string): string =>
  text
    .split(' ')
    .filter((_, i, all) => i === 0 || i + 1 <= 0.6 * all.length)
    .join(' ');
const table: Record<string, Record<string, number>> = {
  'the source': measure(sources.map((output) => ({ output }))),
  'its first 60%': measure(sources.map((text) => ({ output: firstWords(text) }))),
  glossary: measure(await glossary.rewriteAll(sources)),
};
const rewriter = await createRewriter({ model: values.model, guard: !values.unguarded, threads: 2 });
const start = performance.now();
const rewrites = await rewriter.rewriteAll(sources);
const rate = (1000 * sources.length) / (performance.now() - start);
await rewriter.dispose();
table[`${values.model}, guard ${values.unguarded ? 'off' : 'on'}`] = measure(rewrites);
console.table(table);
console.log(`${rate.toFixed(2)} sentences/s, and at most ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
if (values.outputs) await writeJsonLines(values.outputs, rewrites);
