import type { Fail } from '../lexicon/entry.js';
import { termKey } from '../match/tokens.js';
import { STYLES } from '../style.js';
import { formatRow, isUsed, type Row, rowReader } from '../table-rows.js';
import {
  DROP_REASONS,
  type DroppedConcept,
  type DropReason,
  type Edge,
  GRAPH_FORMAT,
  type TermGraph,
} from './graph.js';

const COUNTS = ['expert votes', 'expert mentions', 'lay votes', 'lay mentions'];
// The version is the name of an empty last column, where it survives a spreadsheet's sorting.
const HEADER = [
  'expert',
  'lay',
  'use',
  'reason',
  'concept',
  'kind',
  'basis',
  ...COUNTS,
  'definition',
  `${GRAPH_FORMAT.format} ${GRAPH_FORMAT.version}`,
];

/** A graph as TSV for a spreadsheet: the edges with `use` yes, then the dropped concepts with no. `parseGraph` reads it. */
export function formatGraphTable({ edges, dropped }: Pick<TermGraph, 'edges' | 'dropped'>): string {
  const rows = [...edges, ...dropped].map(
    ({ expert, lay, reason, concept, kind, basis, evidence, definition }: Partial<DroppedConcept>) => {
      const counts = STYLES.flatMap((style) => [evidence?.[style].votes, evidence?.[style].mentions]);
      return formatRow([expert, lay, reason ? 'no' : 'yes', reason, concept, kind, basis, ...counts, definition, '']);
    },
  );
  const text = formatRow(HEADER) + rows.join('');
  // Without the mark, Excel misreads UTF-8.
  return /[^\p{ASCII}]/u.test(text) ? `\uFEFF${text}` : text;
}

function edgeOf(row: Row): Partial<Edge> & { concept: string } {
  const [votes, mentions, layVotes, layMentions] = COUNTS.map((name) =>
    Number((row[name] || 'none').replace(/[,.\s'](?=\d{3}\b)/g, '')),
  );
  const evidence = { expert: { votes, mentions }, lay: { votes: layVotes, mentions: layMentions } };
  const filled = ['expert', 'lay', 'kind', 'basis', 'definition'].flatMap((name) =>
    row[name] ? [[name, row[name]]] : [],
  );
  const concept = row.concept || (row.expert || row.lay || '').toLowerCase();
  return {
    concept,
    ...Object.fromEntries(filled),
    ...(Number.isNaN(votes + mentions + layVotes + layMentions) ? {} : { evidence }),
  };
}

/** Reads a table with `expert` and `lay` columns as a graph, and checks that it is still one-to-one. */
export function parseGraphTable(text: string, fail: Fail): Pick<TermGraph, 'version' | 'edges' | 'dropped'> {
  const [rows, edges, dropped, lines] = [
    rowReader(fail),
    [] as Edge[],
    [] as DroppedConcept[],
    new Map<string, number>(),
  ];
  const version = Number(
    new RegExp(`[\\t,;]"?${GRAPH_FORMAT.format} (\\d+)`, 'i').exec(text)?.[1] ?? GRAPH_FORMAT.version,
  );
  if (version > GRAPH_FORMAT.version) return { version, edges, dropped };
  for (const written of text.split(/\r\n?|\n/)) {
    const { row, line = 0 } = rows.line(written) ?? {};
    if (!row) continue;
    if (!STYLES.every((style) => style in row))
      fail('a graph needs the columns "expert" and "lay". Make one from this lexicon first.', null);
    const refuse = (problem: string): never => fail(problem, line);
    if (!isUsed(row, refuse)) {
      dropped.push({
        ...edgeOf(row),
        reason: Object.hasOwn(DROP_REASONS, row.reason ?? '') ? (row.reason as DropReason) : 'rejected',
      });
      continue;
    }
    for (const style of STYLES) {
      const key = termKey(row[style] ?? '') || refuse(`the ${style} cell is empty. Fill it in, or set use to no.`);
      if (lines.get(key) === line) refuse('the two terms are the same. Change one, or set use to no.');
      if (lines.has(key))
        refuse(
          `the ${style} term is also on line ${lines.get(key)}, and a term can have only one partner. Set use to no on one of them.`,
        );
      lines.set(key, line);
    }
    edges.push(edgeOf(row) as Edge);
  }
  rows.end();
  return { version, edges, dropped };
}
