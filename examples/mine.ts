// Mines pairs from two files, and keeps those in which the fact check finds no error.
// Usage: npx tsx examples/mine.ts [expert file] [lay file]
import { readLines } from '@kba/corpus/node';
import { approximateSearch, minePairs } from '@kba/margin-miner/node';
import { checkFacts } from '@kba/style-metrics';

const [expert = 'examples/quickstart/expert.txt', lay = 'examples/quickstart/lay.txt'] = process.argv.slice(2);
const pairs = await minePairs(await readLines(expert), await readLines(lay), {
  search: approximateSearch(), // It is exact for small corpora.
  dropSimilar: 1,
  filter: ({ source, target }) => checkFacts(source, target).every(({ severity }) => severity !== 'error'),
});
for (const { margin, source, target } of pairs) console.log(`${margin.toFixed(2)}\t${source}\t${target}`);
