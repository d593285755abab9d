import { modelOf } from '../open-embedder.js';
import type { Recipe } from './schema.js';

/** A setting that takes one path or several, as a list. */
export const listOf = (paths: string | readonly string[]): string[] => [paths].flat();

/** The recipe with each of its paths passed through a function. `isModel` marks one that may be a hub id instead. */
export function mapPaths(recipe: Recipe, map: (path: string, key: string, isModel: boolean) => string): Recipe {
  const { corpus, graph, noise, mine, tokenizer, finetune, adversarial, score } = recipe;
  const files = (paths: string | string[], key: string): string[] => listOf(paths).map((path) => map(path, key, false));
  const model = mine.embedder && modelOf(mine.embedder);
  return {
    ...recipe,
    corpus: {
      expert: files(corpus.expert, 'corpus.expert'),
      lay: files(corpus.lay, 'corpus.lay'),
      labelled: files(corpus.labelled, 'corpus.labelled'),
      ...(corpus.pairs && { pairs: files(corpus.pairs, 'corpus.pairs') }),
    },
    graph: {
      ...graph,
      lexicon: files(graph.lexicon, 'graph.lexicon'),
      ...(graph.file && { file: map(graph.file, 'graph.file', false) }),
    },
    noise: { ...noise, ...(noise.modules && { modules: files(noise.modules, 'noise.modules') }) },
    mine: {
      ...mine,
      embedder: model ? mine.embedder?.slice(0, -model.length) + map(model, 'mine.embedder', true) : mine.embedder,
      vectors: mine.vectors && {
        ...mine.vectors,
        expert: map(mine.vectors.expert, 'mine.vectors.expert', false),
        lay: map(mine.vectors.lay, 'mine.vectors.lay', false),
      },
    },
    tokenizer: { ...tokenizer, from: tokenizer.from && map(tokenizer.from, 'tokenizer.from', true) },
    model: {
      ...recipe.model,
      ...(recipe.model.from && { from: map(recipe.model.from, 'model.from', true) }),
      ...(recipe.model.bert && { bert: map(recipe.model.bert, 'model.bert', true) }),
    },
    finetune: {
      ...finetune,
      ...(finetune.validation && { validation: map(finetune.validation, 'finetune.validation', false) }),
      ...(finetune.mix && {
        mix: finetune.mix.map((part) =>
          part.pairs ? { ...part, pairs: map(part.pairs, 'finetune.mix', false) } : part,
        ),
      }),
    },
    ...(adversarial?.modules && {
      adversarial: { ...adversarial, modules: files(adversarial.modules, 'adversarial.modules') },
    }),
    score: { ...score, pairs: map(score.pairs, 'score.pairs', false) },
  };
}
