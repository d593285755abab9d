import { TermFileError } from '../errors.js';
import type { Fail } from '../lexicon/entry.js';
import { type Edge, GRAPH_FORMAT, type TermGraph } from './graph.js';
import { parseGraphTable } from './graph-table.js';

function parseJson(text: string, fail: Fail): Partial<TermGraph> | null {
  try {
    return JSON.parse(text);
  } catch {
    return fail('this is not valid JSON. Give a graph that kba wrote.');
  }
}

/** Reads a stored graph: its JSON, or its table as a spreadsheet saved it. `file` names it in errors. */
export function parseGraph(content: string, { file = 'The graph' }: { file?: string } = {}): TermGraph {
  const fail: Fail = (problem, line) => {
    throw new TermFileError(file, line ?? undefined, problem);
  };
  const text = content.replace(/^\uFEFF/, '');
  const graph =
    /^\s*[{[]/.test(text) || /\.json$/i.test(file)
      ? parseJson(text, fail)
      : { ...GRAPH_FORMAT, ...parseGraphTable(text, fail) };
  if (graph?.format !== GRAPH_FORMAT.format || !Array.isArray(graph.edges))
    return fail('this is not a term graph. Give a graph that kba wrote.');
  if (!(Number(graph.version) <= GRAPH_FORMAT.version)) {
    fail(`the format has version ${graph.version}, and this release reads up to ${GRAPH_FORMAT.version}. Upgrade kba.`);
  }
  const isTerm = (term: unknown): boolean => typeof term === 'string' && term.trim() !== '';
  const broken = graph.edges.findIndex((edge: Edge | null) => !isTerm(edge?.expert) || !isTerm(edge?.lay));
  if (broken >= 0) fail(`edge ${broken + 1} lacks its expert or lay term. Fill it in, or remove the edge.`);
  return { dropped: [], ...graph } as TermGraph;
}
