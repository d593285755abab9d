import { setFlagsFromString } from 'node:v8';
import { checkWritable, readPairs, readText } from '@kba/corpus/node';
import { minePairs } from '@kba/margin-miner/node';
import { miningProgress, readLexicons, readStyledCorpus } from '@kba/pipeline';
import {
  type BuildGraphOptions,
  buildGraph,
  DROP_REASONS,
  formatGraphTable,
  type LoadLexiconOptions,
  parseGraph,
  proposeEdges,
  STYLES,
  type TermGraph,
} from '@kba/umls-graph';
import { UsageError } from '../failure.js';
import { columnAt } from '../options.js';
import { writeOutput } from '../output.js';
import { createProgressDisplay, type ProgressDisplay } from '../progress.js';

/** The flags of `kba graph`. */
export interface GraphFlags
  extends Pick<BuildGraphOptions, 'method' | 'variantDistance' | 'minVotes'>,
    Omit<LoadLexiconOptions, 'corpus'> {
  readonly expert?: string;
  readonly lay?: string;
  readonly corpus?: string;
  readonly lexicon?: readonly string[];
  readonly pairs?: string;
  readonly column?: readonly string[];
  readonly from?: string;
  readonly approximate?: number | true;
  readonly format?: 'json' | 'tsv';
  readonly output?: string;
}

const REVIEW = 'These are proposals. Review them in a spreadsheet (-o terms.tsv) before you use them.';

async function makeGraph(flags: GraphFlags, display: ProgressDisplay): Promise<TermGraph> {
  const { expert, lay, corpus: labelled, lexicon: files } = flags;
  if (flags.from !== undefined) return parseGraph(await readText(flags.from), { file: flags.from });
  if (flags.pairs !== undefined) {
    const [expert = '', lay = ''] = flags.column ?? [];
    const pairs = await readPairs(flags.pairs, { columns: expert && lay ? { expert, lay } : undefined });
    const texts = pairs.flatMap((pair) => pair.lay.map((wording) => ({ expert: pair.expert[0], lay: wording })));
    const proposed = proposeEdges(texts, flags);
    display.log(REVIEW);
    return proposed;
  }
  if (!expert !== !lay) throw new UsageError('Give both --expert and --lay, or one --corpus that has both styles.');
  const hasCorpus = Boolean(expert ?? labelled);
  if (!hasCorpus && !files) throw new UsageError('There is nothing to build from. Give --lexicon, a corpus, or both.');
  const { method = hasCorpus ? 'vote' : 'labels' } = flags;
  if (!hasCorpus && method === 'vote')
    throw new UsageError('The vote needs a corpus. Give --expert and --lay, or use --method labels.');
  if (!files && (method !== 'vote' || flags.approximate))
    throw new UsageError('--method and --approximate need a lexicon. Give --lexicon.');
  const corpus = hasCorpus
    ? await readStyledCorpus(
        { expert, lay, labelled },
        { expert: columnAt(flags.column, 0), lay: columnAt(flags.column, 1), labelled: columnAt(flags.column, 0) },
      )
    : [];

  if (!files && !corpus.some(({ mentions }) => mentions)) {
    display.log(`There is no lexicon, so terms come from mined sentences. ${REVIEW}`);
    const [sources, targets] = STYLES.map((style) =>
      corpus.filter((sentence) => sentence.style === style).map(({ text }) => text),
    );
    const pairs = await minePairs(sources, targets, {
      onProgress: (progress) => display.update(progress.phase, miningProgress(progress)),
    });
    return proposeEdges(
      pairs.map(({ source, target }) => ({ expert: source, lay: target })),
      flags,
    );
  }
  const approximate = flags.approximate === true ? 0.7 : flags.approximate;
  const lexicon =
    files &&
    (await readLexicons(files, {
      ...flags,
      languages: flags.languages?.includes('all') ? [] : flags.languages,
      corpus: approximate && hasCorpus ? undefined : corpus.map(({ text }) => text),
    }));
  if (method !== 'vote' && !lexicon?.some(({ style }) => style === 'lay')) {
    display.log('warning: the lexicon labels no term as lay. Add a style column, or a corpus to vote.');
  }
  return buildGraph(corpus, { ...flags, method, lexicon, approximate });
}

/** A graph as JSON, a concept to a line. One from UMLS can be too long for a single string. */
function* jsonOf({ edges, dropped, ...head }: TermGraph): Generator<string> {
  yield JSON.stringify(head).slice(0, -1);
  for (const [name, concepts] of Object.entries({ edges, dropped })) {
    yield `,\n"${name}":[`;
    for (const [i, concept] of concepts.entries()) yield `${i > 0 ? ',' : ''}\n${JSON.stringify(concept)}`;
    yield '\n]';
  }
  yield '}\n';
}

/** Does the work of `kba graph`. */
export async function graph(flags: GraphFlags): Promise<void> {
  // Left alone, V8 lets the heap grow to four times what is in use before it collects, and UMLS makes much garbage.
  setFlagsFromString('--heap-growing-percent=50');
  const display = createProgressDisplay(process.stderr);
  await checkWritable(flags.output ?? '-');
  const made = await makeGraph(flags, display);
  const reasons = Object.entries(DROP_REASONS).flatMap(([reason, words]) => {
    const { length } = made.dropped.filter((concept) => concept.reason === reason);
    return length > 0 ? `${length.toLocaleString('en-US')} ${words}` : [];
  });
  display.log(
    `${made.edges.length.toLocaleString('en-US')} ${made.edges.length === 1 ? 'edge' : 'edges'}.${reasons.length > 0 ? ` Of the other concepts, ${reasons.join(', ')}.` : ''}`,
  );
  const isTable = flags.format ? flags.format === 'tsv' : /\.tsv$/i.test(flags.output ?? '');
  await writeOutput(flags.output, isTable ? formatGraphTable(made) : jsonOf(made));
}
