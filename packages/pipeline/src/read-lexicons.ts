import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CorpusError } from '@kba/corpus';
import { streamText } from '@kba/corpus/node';
import { type LexiconEntry, type LoadLexiconOptions, loadLexicons } from '@kba/umls-graph';

/** The files that a lexicon's path stands for: itself, or those that matter of a UMLS `META` folder. */
export function lexiconFiles(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  const files = ['MRCONSO', 'MRSTY', 'MRDEF'].map((name) =>
    ['.RRF', '.RRF.gz'].map((ending) => join(path, name + ending)).find(existsSync),
  );
  if (!files[0])
    throw new CorpusError(
      { file: path },
      'this folder has no MRCONSO.RRF. Name a lexicon file, or the META folder of UMLS.',
    );
  return files.filter((file) => file !== undefined);
}

/** Streams and merges lexicon files. */
export function readLexicons(paths: readonly string[], options: LoadLexiconOptions = {}): Promise<LexiconEntry[]> {
  return loadLexicons(
    paths.flatMap(lexiconFiles).map((file) => ({ file, text: streamText(file) })),
    options,
  );
}
