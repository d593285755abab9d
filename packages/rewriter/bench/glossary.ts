// Measures the glossary: how soon it is ready, how fast it rewrites, and SARI beside copying.
// Usage: KBA_DATA=DIR npx tsx packages/rewriter/bench/glossary.ts [--train]
import { execFileSync } from 'node:child_process';
import { createRewriter, medicalGlossary } from '@kba/rewriter';
import { sari } from '@kba/style-metrics';
import { pairsOf, sentencesOf } from './data.js';

const entries = medicalGlossary().filter(({ use }) => use !== 'keep');
console.log(`${entries.length} entries, ${entries.filter(({ reverse }) => reverse).length} of them safe in reverse`);

const firstUse = `const { createRewriter } = await import('@kba/rewriter');
  await (await createRewriter()).rewrite('No dyspnea.'); console.log(Math.round(performance.now()));`;
const ready = execFileSync(process.execPath, ['--input-type=module', '-e', firstUse], { encoding: 'utf8' });
console.log(`From the start of Node to the first rewrite: ${ready.trim()} ms`);

const rewriter = await createRewriter();
for (const [name, sentences] of [
  ['plaba/train', (await pairsOf('plaba/train')).map(({ expert }) => expert)],
  ['cochrane-small', await sentencesOf('cochrane-small/expert.tsv')],
] as const) {
  await rewriter.rewrite(sentences[0]);
  const start = performance.now();
  await rewriter.rewriteAll(sentences);
  console.log(`${name}: ${Math.round((1000 * sentences.length) / (performance.now() - start))} sentences/s`);
}

for (const name of process.argv.includes('--train') ? ['plaba/train'] : ['clinical-notes/valid', 'plaba/valid']) {
  const pairs = await pairsOf(name);
  const [sources, references] = [pairs.map(({ expert }) => expert), pairs.map(({ lay }) => lay)];
  for (const terms of [undefined, 'auto', 'replace', 'explain'] as const) {
    const outputs = terms ? (await rewriter.rewriteAll(sources, { terms })).map(({ output }) => output) : sources;
    const { score, add } = sari(sources, outputs, references);
    console.log(`${name}, ${terms ?? 'copy'}: SARI ${score.toFixed(2)}, add ${add.toFixed(2)}`);
  }
}
