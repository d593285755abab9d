import type { GlossaryEntry, GlossaryOptions } from '@kba/rewriter';
import type { Command } from 'commander';
import { collect } from './options.js';

/** The flags that choose a command's terms. */
export interface GlossaryFlags {
  readonly entries?: readonly string[];
  readonly keep?: readonly string[];
  readonly graph?: string;
  readonly glossary?: readonly string[];
}

/** Adds the {@link GlossaryFlags} to a command. */
export function withGlossaryFlags(command: Command): Command {
  return command
    .option('--entries <file>', 'a TSV or CSV of your own terms, which win over the glossary (repeatable)', collect)
    .option('--keep <term>', 'a term to leave as it is (repeatable)', collect)
    .option('--graph <file>', 'a term graph whose edges join the glossary')
    .option('--glossary <file>', 'a glossary to use instead of the medical one (repeatable)', collect);
}

/** Reads the files that the flags name. */
export async function readGlossaryFlags({ entries, keep, graph, glossary }: GlossaryFlags): Promise<GlossaryOptions> {
  const [{ readText }, { parseGlossary }, { parseGraph }] = await Promise.all([
    import('@kba/corpus/node'),
    import('@kba/rewriter'),
    import('@kba/umls-graph'),
  ]);
  const read = async (files: readonly string[]): Promise<GlossaryEntry[]> =>
    (await Promise.all(files.map(async (file) => parseGlossary(await readText(file), file)))).flat();
  return {
    keep,
    entries: entries && (await read(entries)),
    graph: graph === undefined ? undefined : parseGraph(await readText(graph), { file: graph }),
    glossary: glossary && (await read(glossary)),
  };
}
