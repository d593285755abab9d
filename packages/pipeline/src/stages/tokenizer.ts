import { isAbsolute } from 'node:path';
import { writeText } from '@kba/corpus/node';
import { loadTokenizer } from '@kba/seq2seq-runtime';
import { learnWordPiece } from '@kba/seq2seq-trainer';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { readCorpus } from './corpus.js';
import { formatCount, type Stage, tracked } from './stage.js';

/** A BERT reads only its own tokens. */
const settingsOf = ({ model, tokenizer }: Recipe): Recipe['tokenizer'] =>
  model.bert ? { from: model.bert, lowercase: tokenizer.lowercase } : tokenizer;

/** Fetches or learns the WordPiece vocabulary. */
export const tokenizerStage: Stage<{ size: number }> = {
  applies: ({ model }) => !model.from,
  settings(recipe) {
    const { from = '', size, lowercase } = settingsOf(recipe);
    return [isAbsolute(from) || from, size, lowercase];
  },
  inputs: (recipe) => [settingsOf(recipe).from ?? ''].filter(isAbsolute),
  reads: [FILES.sentences],
  writes: [FILES.tokenizer],
  async run(context) {
    const { from, size, lowercase } = settingsOf(context.recipe);
    const texts = from ? [] : (await readCorpus(context)).map(({ text }) => text);
    const tokenizer = from
      ? await loadTokenizer(from, { lowercase, signal: context.signal })
      : learnWordPiece(tracked(context, texts, 'sentences'), { size, lowercase });
    await writeText(context.path(FILES.tokenizer), JSON.stringify(tokenizer));
    return { size: tokenizer.size };
  },
  describe: ({ size }) => `${formatCount(size)} word pieces`,
};
