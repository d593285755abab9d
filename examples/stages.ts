// The paper's pipeline as library calls, on the quickstart's sample and with far too few steps to learn much.
// Usage: npx tsx examples/stages.ts [model folder]
import { readPairs, readSentences, readText } from '@kba/corpus/node';
import { kba } from '@kba/kba-noise';
import { minePairs } from '@kba/margin-miner';
import { loadModel } from '@kba/seq2seq-runtime';
import {
  createNetwork,
  exportNetwork,
  learnWordPiece,
  train,
  transferExamples,
  transformer,
} from '@kba/seq2seq-trainer';
import { deleteWords, mask, mix, switchWords } from '@kba/ssl-noise';
import { sari } from '@kba/style-metrics';
import { buildGraph, parseLexicon } from '@kba/umls-graph';

const [folder = 'runs/stages'] = process.argv.slice(2);
const read = async (file: string): Promise<string[]> => (await readSentences(file)).map(({ text }) => text);
const [expert, lay] = [await read('examples/quickstart/expert.txt'), await read('examples/quickstart/lay.txt')];
const corpus = [
  ...expert.map((text) => ({ text, style: 'expert' as const })),
  ...lay.map((text) => ({ text, style: 'lay' as const })),
];

const graph = buildGraph(corpus, { lexicon: parseLexicon(await readText('examples/quickstart/lexicon.tsv')) });
const noise = mix(corpus, { tasks: [kba(graph), mask(), switchWords(), deleteWords()], seed: 1 });
const pairs = (await minePairs(expert, lay, { dropSimilar: 1 })).map(({ source, target }) => ({
  expert: source,
  lay: target,
}));
console.log(`${graph.edges.length} edges, ${pairs.length} pairs`);

const tokenizer = learnWordPiece([...expert, ...lay], { size: 600, lowercase: true });
const untrained = createNetwork(transformer(tokenizer, { layers: 1, hidden: 32, copyGate: true }), tokenizer);
const settings = { steps: 50, batchSize: 16, learningRate: 0.003 };
const pretrained = await train(untrained, noise, settings);
const finetuned = await train(pretrained.network, transferExamples(pairs), settings);
await exportNetwork(finetuned.network, folder);

const test = await readPairs('examples/quickstart/test.tsv');
const inputs = test.map((pair) => pair.expert[0]);
const model = await loadModel(folder);
const outputs = (await model.generate(inputs, { style: 'lay' })).map(([best]) => best.text);
await model.dispose();
console.log(
  `SARI ${sari(
    inputs,
    outputs,
    test.map((pair) => pair.lay),
  ).score.toFixed(1)}`,
);
