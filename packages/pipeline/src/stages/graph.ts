import { readText, writeText } from '@kba/corpus/node';
import { buildGraph, parseGraph, type TermGraph } from '@kba/umls-graph';
import { glossaryLexicon } from '../glossary-lexicon.js';
import { lexiconFiles, readLexicons } from '../read-lexicons.js';
import { listOf } from '../recipe/paths.js';
import { FILES } from '../run-folder.js';
import { readCorpus } from './corpus.js';
import { formatCount, type Stage, type StageContext, tracked } from './stage.js';

/** The term graph that the run has built. */
export async function readGraph({ path }: Pick<StageContext, 'path'>): Promise<TermGraph> {
  return parseGraph(await readText(path(FILES.graph)), { file: path(FILES.graph) });
}

async function makeGraph(context: StageContext): Promise<TermGraph> {
  const { lexicon: paths, glossary, file, ...options } = context.recipe.graph;
  if (file) return parseGraph(await readText(file), { file });
  const corpus = await readCorpus(context);
  const texts = options.approximate ? undefined : corpus.map(({ text }) => text);
  const read =
    paths.length > 0
      ? await readLexicons(listOf(paths), { ...options, corpus: texts, signal: context.signal })
      : undefined;
  const lexicon = glossary ? [...(read ?? []), ...glossaryLexicon()] : read;
  return buildGraph(tracked(context, corpus, 'sentences'), { ...options, lexicon });
}

/** Pairs each concept's expert and lay phrasing, or takes a graph that is ready. */
export const graphStage: Stage<{ edges: number; concepts: number }> = {
  // The distance alone is the key of run folders that have no other setting.
  settings: ({ graph: { lexicon, file, variantDistance, ...others } }) =>
    file
      ? 'file'
      : Object.keys(others).length > 0
        ? [variantDistance, others, ...(others.glossary ? [glossaryLexicon()] : [])]
        : variantDistance,
  inputs: ({ graph }) => (graph.file ? [graph.file] : listOf(graph.lexicon).flatMap(lexiconFiles)),
  reads: [FILES.sentences],
  writes: [FILES.graph],
  async run(context) {
    const graph = await makeGraph(context);
    await writeText(context.path(FILES.graph), `${JSON.stringify(graph, null, 2)}\n`);
    return { edges: graph.edges.length, concepts: graph.edges.length + graph.dropped.length };
  },
  describe: ({ edges, concepts }) => `${formatCount(edges)} edges from ${formatCount(concepts)} concepts`,
};
