import { readJsonLines, writeText } from '@kba/corpus/node';
import { formatGraphTable, proposeEdges } from '@kba/umls-graph';
import { FILES } from '../run-folder.js';
import { minesPairs, type PairRecord } from './mine.js';
import { formatCount, type Stage } from './stage.js';

/** Proposes term pairs from the mined sentences. No later stage reads them: they are for a person to review. */
export const proposeStage: Stage<{ edges: number }> = {
  applies: minesPairs,
  settings: ({ graph }) => graph.variantDistance,
  reads: [FILES.pairs],
  writes: [FILES.proposed],
  async run({ recipe, path }) {
    const graph = proposeEdges(await readJsonLines<PairRecord>(path(FILES.pairs)), {
      variantDistance: recipe.graph.variantDistance,
    });
    await writeText(path(FILES.proposed), formatGraphTable(graph));
    return { edges: graph.edges.length };
  },
  describe: ({ edges }) => `${formatCount(edges)} term pairs to review in ${FILES.proposed}`,
};
