// A pretraining mix as JSON Lines. In Python: datasets.load_dataset("json", data_files="mix.jsonl")
// Usage: npx tsx examples/mix.ts [TEXT FILE] > mix.jsonl
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { batches, compose, corruptSpans, deleteWords, infill, shuffleWords } from '@kba/ssl-noise';

const [file = 'examples/tenancy/expert.txt'] = process.argv.slice(2);
const protect = [/\S*\d\S*/, 'not', 'in the event that'];
const tasks = [
  corruptSpans({ protect }),
  infill({ protect }),
  compose([shuffleWords({ protect }), deleteWords({ protect })]),
];

// Each task reads the file for itself, so a corpus of any size takes the same memory.
const lines = (): AsyncIterable<string> =>
  createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY });

for await (const batch of batches(lines, { tasks, batchSize: 8, weights: { spans: 2 }, seed: 1 })) {
  for (const { task, input, target } of batch) console.log(JSON.stringify({ task, input, target }));
}
