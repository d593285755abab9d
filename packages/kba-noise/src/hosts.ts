import {
  applyReplacements,
  createMatcher,
  type Edge,
  type Edges,
  fitReplacement,
  isInCompound,
  STYLES,
  type Style,
  type StyledSentence,
} from '@kba/umls-graph';
import { type KbaExample, kba } from './kba.js';

/** A place in a real sentence where a term stood. */
interface Host {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Hosts that are kept for each style and kind. */
const POOL = 4096;

/** A number in [0, 1) that follows from a text. */
function draw(key: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ key.charCodeAt(i), 0x2c1b3c6d);
  return (Math.imul(hash ^ (hash >>> 16), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** How a term behaves in a sentence, by its English ending. */
function shapeOf(term: string): string {
  if (/^\S+ly$/.test(term) && !/(aly|ily)$/.test(term)) return 'adverb';
  if (/^\S+(al|ic|ous|ar|ive|ary|ory|ed|oid|less|ful)$/.test(term)) return 'adjective';
  return /[^sui]s$/.test(term) ? 'plural' : 'noun';
}

const LINKS =
  'a|an|the|of|in|on|to|for|from|with|without|and|or|by|at|as|is|are|was|were|has|have|had|can|may|that|after';
const [OPENS, CLOSES] = [new RegExp(`(^|[,;:] |\\b(${LINKS}) )$`, 'i'), new RegExp(`^([,;:.]|$| (${LINKS})\\b)`, 'i')];

/** Whether a term is a whole phrase, unlike "pain" in "pain relief", so that any other reads well in its place. */
const standsAlone = ({ text, start, end }: Host): boolean =>
  OPENS.test(text.slice(Math.max(0, start - 12), start)) && CLOSES.test(text.slice(end, end + 12));

/** The pools that a term belongs to, from the best fit to all of its style. */
function poolsOf(style: Style, term: string, kind = '', isAlone = true): string[] {
  const shape = `${style} ${shapeOf(term)}`;
  return [...(isAlone ? [`alone ${shape} ${kind}`] : []), `${shape} ${kind}`, `${style} any ${kind}`, shape, style];
}

/**
 * Gives a function that makes examples of an edge, each in another real sentence. The edge's term takes the place of
 * one of the same kind and shape. Only when those run out does it make do with the kind, then the shape, then any term.
 */
export function createPlacer(
  graph: Edges,
  corpus: Iterable<StyledSentence>,
  seed: number | string,
): (edge: Edge, style: Style, count: number) => KbaExample[] {
  const match = createMatcher(
    [...graph.edges, ...(graph.dropped ?? [])].flatMap((concept) =>
      STYLES.flatMap((style) => (concept[style] ? { term: concept[style], kind: concept.kind } : [])),
    ),
  );
  const pools = new Map<string, { hosts: Host[]; seen: number }>();
  for (const { text, style } of corpus) {
    for (const { start, end, number, entries } of match(text)) {
      // Beside a bracket a term is being defined or abbreviated, which would not fit another.
      if (
        number ||
        isInCompound(text, { start, end }) ||
        text[start - 1] === '(' ||
        /^\s*\(/.test(text.slice(end, end + 3))
      )
        continue;
      for (const name of poolsOf(style, entries[0].term, entries[0].kind, standsAlone({ text, start, end }))) {
        const pool = pools.get(name) ?? { hosts: [], seen: 0 };
        pools.set(name, pool);
        const place = pool.seen++ < POOL ? pool.hosts.length : Math.floor(draw(`${seed} ${pool.seen}`) * pool.seen);
        if (place < POOL) pool.hosts[place] = { text, start, end };
      }
    }
  }

  const task = kba(graph);
  return (edge, style, count) => {
    const [examples, used] = [[] as KbaExample[], new Set<string>()];
    for (const name of poolsOf(style, edge[style], edge.kind)) {
      const hosts = pools.get(name)?.hosts ?? [];
      // A prime step larger than any pool visits every host once.
      let at = Math.floor(draw(`${seed} ${edge[style]}`) * hosts.length);
      for (let tried = 0; tried < hosts.length && examples.length < count; tried++, at = (at + 7919) % hosts.length) {
        const host = hosts[at];
        if (used.has(host.text)) continue;
        const text = applyReplacements(host.text, [fitReplacement(host.text, host, edge[style])]);
        const example = text === host.text ? undefined : task.apply({ text, style });
        if (!example?.swaps.some((swap) => swap.edge === edge)) continue;
        used.add(host.text);
        examples.push(example);
      }
    }
    return examples;
  };
}
