// Measures mining F1 for each margin: on the `mining` set, or with --train on four like sets from PLABA's training pairs.
// Usage: KBA_DATA=DIR npx tsx packages/pipeline/bench/mining.ts [--train] [EMBEDDER…]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { splitLines } from '@kba/corpus';
import { readPairs, readSentences, readText } from '@kba/corpus/node';
import { createMiner, type IndexPair } from '@kba/margin-miner/node';
import { openEmbedder } from '@kba/pipeline';

interface GoldSet {
  readonly title: string;
  readonly expert: string[];
  readonly lay: string[];
  readonly gold: IndexPair[];
}

const PAIRS = 1140;
const at = (file: string): string => join(process.env.KBA_DATA ?? '.', file);
const texts = async (file: string): Promise<string[]> => (await readSentences(at(file))).map(({ text }) => text);
const lines = async (file: string): Promise<string[]> => splitLines(await readText(at(file)));

/** True pairs among sentences that have no partner: Cochrane abstracts on one side, MedQuAD on the other. */
async function tuningSets(): Promise<GoldSet[]> {
  const all = await readPairs(at('plaba/train.jsonl'));
  const abstracts = (await texts('cochrane-small/expert.tsv')).slice(0, 10_000);
  const answers = await texts('medquad/lay.txt.gz');
  return [0, 1, 2, 3].map((fold) => {
    const pairs = all.slice(fold * PAIRS, (fold + 1) * PAIRS);
    return {
      title: `train ${fold + 1}`,
      expert: [...pairs.map(({ expert }) => expert[0]), ...abstracts],
      lay: [...pairs.map(({ lay }) => lay[0]), ...answers.filter((_, i) => i % 11 === fold).slice(0, 10_000)],
      gold: pairs.map((_, i) => [i, i]),
    };
  });
}

async function miningSet(): Promise<GoldSet> {
  const rows = (await lines('mining/gold.tsv')).map((row) => row.split('\t').map(Number));
  return {
    title: 'mining',
    expert: await lines('mining/expert.txt'),
    lay: await lines('mining/lay.txt'),
    gold: rows.map(([i, j]) => [i - 1, j - 1]),
  };
}

const { values, positionals } = parseArgs({ options: { train: { type: 'boolean' } }, allowPositionals: true });
const sets = values.train ? await tuningSets() : [await miningSet()];
for (const name of positionals.length > 0 ? positionals : ['lexical']) {
  const { embed, dispose } = await openEmbedder(name);
  for (const { title, expert, lay, gold } of sets) {
    const miner = await createMiner(expert, lay, { embed });
    const parts = [`default ${(await miner.tune(gold)).at(miner.threshold).f1.toFixed(3)} at ${miner.threshold}`];
    for (const margin of ['ratio', 'distance', 'absolute'] as const) {
      const { f1, threshold } = await miner.tune(gold, { margin });
      parts.push(`${margin} ${f1.toFixed(3)} at ${threshold.toFixed(3)}`);
    }
    console.log(`${name}, ${title}: F1 ${parts.join(', ')}`);
  }
  await dispose();
}
