// Measures mining F1 against the threshold: on a tuning set built from PLABA's training pairs, and on the `mining` set.
// Usage: KBA_DATA=DIR npx tsx packages/pipeline/bench/thresholds.ts [lexical | HUB-ID]
import { join } from 'node:path';
import { splitLines } from '@kba/corpus';
import { readPairs, readSentences, readText } from '@kba/corpus/node';
import { lexicalEmbedder, minePairs } from '@kba/margin-miner';
import { loadEmbedder } from '@kba/seq2seq-runtime';

interface GoldSet {
  readonly expert: string[];
  readonly lay: string[];
  /** `expert⇥lay` for each true pair. */
  readonly gold: Set<string>;
}

const at = (file: string): string => join(process.env.KBA_DATA ?? '.', file);
const texts = async (file: string): Promise<string[]> => (await readSentences(at(file))).map(({ text }) => text);
const lines = async (file: string): Promise<string[]> => splitLines(await readText(at(file)));

/** 1,140 true pairs among sentences that have no partner: Cochrane abstracts on one side, MedQuAD on the other. */
async function tuningSet(): Promise<GoldSet> {
  const pairs = (await readPairs(at('plaba/train.jsonl'))).slice(0, 1140);
  const answers = (await texts('medquad/lay.txt.gz')).filter((_, i) => i % 11 === 0);
  return {
    expert: [...pairs.map(({ expert }) => expert[0]), ...(await texts('cochrane-small/expert.tsv')).slice(0, 10_000)],
    lay: [...pairs.map(({ lay }) => lay[0]), ...answers.slice(0, 10_000)],
    gold: new Set(pairs.map(({ expert, lay }) => `${expert[0]}\t${lay[0]}`)),
  };
}

async function miningSet(): Promise<GoldSet> {
  const [expert, lay] = [await lines('mining/expert.txt'), await lines('mining/lay.txt')];
  const rows = (await lines('mining/gold.tsv')).map((row) => row.split('\t').map(Number));
  return { expert, lay, gold: new Set(rows.map(([i, j]) => `${expert[i - 1]}\t${lay[j - 1]}`)) };
}

const [name = 'lexical'] = process.argv.slice(2);
const embed = name === 'lexical' ? lexicalEmbedder() : await loadEmbedder(name);
for (const [title, { expert, lay, gold }] of Object.entries({ tuning: await tuningSet(), mining: await miningSet() })) {
  const pairs = await minePairs(expert, lay, { embed, threshold: 1, keepIdentical: true });
  const scores = [1.06, 1.1, 1.15, 1.2, 1.25, 1.3, 1.35, 1.4].map((threshold) => {
    const kept = pairs.filter(({ margin }) => margin > threshold);
    const right = kept.filter(({ source, target }) => gold.has(`${source}\t${target}`)).length;
    return `${threshold}: ${((2 * right) / (kept.length + gold.size)).toFixed(3)}`;
  });
  console.log(`${title} F1 at ${scores.join(', ')}`);
}
