import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeJsonLines, writeText } from '@kba/corpus/node';
import { lexicalEmbedder, type Matrix } from '@kba/margin-miner';
import { SPECIAL_TOKENS } from '@kba/seq2seq-runtime';

// Model-written and pre-tokenised, as expert and lay. `[words|CUI]` marks a concept.
const TRAIN = [
  ['Fluid in the lungs causes [dyspnea|C0013404] .', 'Fluid in the lungs makes for [shortness of breath|C0013404] .'],
  ['[Dyspnea|C0013404] worsens with exertion .', '[Shortness of breath|C0013404] gets worse with exertion .'],
  ['Salt aggravates [hypertension|C0020538] .', 'Salt makes [high blood pressure|C0020538] worse .'],
  ['Scabies presents with nocturnal [pruritus|C0033774] .', 'Scabies brings [itching|C0033774] at night .'],
  [
    'Benign [tumors|C0027651] seldom recur or cause [anaemia|C0002871] .',
    'A benign [tumor|C0027651] seldom comes back or causes [anemia|C0002871] .',
  ],
  ['Aspirin 81 mg is indicated daily .', 'People take aspirin 81 mg daily .'],
];
const TEST = [['Asthma causes [dyspnea|C0013404] .', 'Asthma causes [shortness of breath|C0013404] .']];
const CONCEPT = /\[(.*?)\|(\w+)\]/g;

const plain = (marked: string): string => marked.replace(CONCEPT, '$1');
const wordCount = (text: string): number => text.match(/\S+/g)?.length ?? 0;

function record(marked: string, label: number): object {
  const concepts = Array.from(marked.matchAll(CONCEPT), ({ 1: term, 2: cui, index }) => {
    const first = wordCount(plain(marked.slice(0, index)));
    return { range: [first, first + wordCount(term)], term, cui: [cui] };
  });
  return { text: plain(marked), label, concepts };
}

/** Writes what the paper's recipe reads under `{data}`, in the real formats, and a `vocab.txt` in BERT's layout. */
export async function writeMsdFixture(data: string): Promise<void> {
  await writeJsonLines(
    join(data, 'msd/train.txt'),
    TRAIN.flatMap((pair) => pair.map(record)),
  );
  await writeJsonLines(
    join(data, 'msd/test.txt'),
    TEST.flatMap((pair) => pair.map(record)),
  );
  for (const [label, style] of ['expert', 'lay'].entries()) {
    const vectors = (await lexicalEmbedder({ dimensions: 1024 })(TRAIN.map((pair) => plain(pair[label])))) as Matrix;
    await writeFile(join(data, `msd/${style}.laser`), vectors.data);
  }
  const words = new Set([...TRAIN, ...TEST].flat().flatMap((marked) => plain(marked).split(' ')));
  await writeText(
    join(data, 'tokenizer/vocab.txt'),
    [...Object.values(SPECIAL_TOKENS), ...words].map((token) => `${token}\n`),
  );
}
