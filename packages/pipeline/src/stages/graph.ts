import { readText, writeText } from '@kba/corpus/node';
import { buildGraph, type LexiconEntry, parseGraph, parseLexicon, type TermGraph } from '@kba/umls-graph';
import { listOf } from '../recipe/paths.js';
import { FILES } from '../run-folder.js';
import { readCorpus } from './corpus.js';
import { formatCount, type Stage, type StageContext, tracked } from './stage.js';

/** The term graph that the run has built. */
export async function readGraph({ path }: Pick<StageContext, 'path'>): Promise<TermGraph> {
  return parseGraph(await readText(path(FILES.graph)), path(FILES.graph));
}

/** Votes each concept's expert and lay phrasing. */
export const graphStage: Stage<{ edges: number; concepts: number }> = {
  settings: ({ graph }) => graph.variantDistance,
  inputs: ({ graph }) => listOf(graph.lexicon),
  reads: [FILES.sentences],
  writes: [FILES.graph],
  async run(context) {
    const { lexicon: files, variantDistance } = context.recipe.graph;
    const lexicons: LexiconEntry[][] = [];
    for (const file of listOf(files)) lexicons.push(parseLexicon(await readText(file), file));
    const lexicon = lexicons.length > 0 ? lexicons.flat() : undefined;
    const graph = buildGraph(tracked(context, await readCorpus(context), 'sentences'), { lexicon, variantDistance });
    await writeText(context.path(FILES.graph), `${JSON.stringify(graph, null, 2)}\n`);
    return { edges: graph.edges.length, concepts: graph.edges.length + graph.dropped.length };
  },
  describe: ({ edges, concepts }) => `${formatCount(edges)} edges from ${formatCount(concepts)} concepts`,
};
