import { CorpusError, type Sentence, type Style } from '@kba/corpus';
import { readJsonLines, readPairs, readSentences, writeJsonLines, writeText } from '@kba/corpus/node';
import { STYLES } from '@kba/umls-graph';
import { PipelineError } from '../errors.js';
import { listOf } from '../recipe/paths.js';
import { FILES } from '../run-folder.js';
import { formatCount, type Stage, type StageContext } from './stage.js';

/** A sentence of the run's corpus. */
export interface CorpusSentence extends Omit<Sentence, 'line'> {
  readonly style: Style;
}

/** The corpus that the run has read. */
export const readCorpus = ({ path }: StageContext): Promise<CorpusSentence[]> => readJsonLines(path(FILES.sentences));

/** Files of one style, files whose sentences carry their own, and files of pairs. */
export type CorpusFiles = Partial<Record<Style | 'labelled' | 'pairs', string | readonly string[]>>;

/** Reads the sentences of both styles, the expert ones first. */
export async function readStyledCorpus(
  paths: CorpusFiles,
  columns: Partial<Record<Style | 'labelled', string>> = {},
): Promise<CorpusSentence[]> {
  const sides: Record<Style, CorpusSentence[]> = { expert: [], lay: [] };
  for (const kind of ['expert', 'lay', 'labelled'] as const) {
    for (const file of listOf(paths[kind] ?? [])) {
      for (const { line, style, ...sentence } of await readSentences(file, {
        style: kind === 'labelled' ? undefined : kind,
        column: columns[kind],
      })) {
        if (!style)
          throw new CorpusError(
            { file, line },
            'the sentence has no style. Label it, or list the file as expert or lay.',
          );
        sides[style].push({ ...sentence, style });
      }
    }
  }
  for (const file of listOf(paths.pairs ?? [])) {
    const pairs = await readPairs(file);
    for (const style of STYLES)
      for (const text of new Set(pairs.flatMap((pair) => pair[style]))) sides[style].push({ text, style });
  }
  for (const style of STYLES) {
    const files = [paths[style] ?? [], paths.labelled ?? [], paths.pairs ?? []].flat().join(', ');
    if (sides[style].length === 0)
      throw new PipelineError('KBA_NO_DATA', `${files}: there is no ${style} sentence. Add some.`);
  }
  return sides.expert.concat(sides.lay);
}

/** Reads both styles into one layout, and as plain lines for an outside embedder. */
export const corpusStage: Stage<Record<Style, number>> = {
  settings: ({ corpus }) => Object.values(corpus).map((paths) => listOf(paths).length),
  inputs: ({ corpus }) => Object.values(corpus).flat(),
  reads: [],
  writes: [FILES.sentences, FILES.expertLines, FILES.layLines],
  async run({ recipe, path }) {
    const corpus = await readStyledCorpus(recipe.corpus);
    const [expert, lay] = STYLES.map((side) =>
      corpus.filter(({ style }) => style === side).map(({ text }) => `${text}\n`),
    );
    await writeJsonLines(path(FILES.sentences), corpus);
    await writeText(path(FILES.expertLines), expert);
    await writeText(path(FILES.layLines), lay);
    return { expert: expert.length, lay: lay.length };
  },
  describe: ({ expert, lay }) => `${formatCount(expert)} expert and ${formatCount(lay)} lay sentences`,
};
