import { cachedSearch, createMiner, type Miner, type MinerOptions, VectorError } from '@kba/margin-miner/node';
import { miningProgress, openSearch } from '@kba/pipeline';
import { withEmbedder } from '../embedder-flags.js';
import type { ProgressDisplay } from '../progress.js';
import type { MineFlags } from './flags.js';
import type { Side } from './read-sides.js';

/** Embeds both sides if they need it, and searches on the device that the flags choose. */
export async function findNeighbours(
  sides: readonly Side[],
  flags: MineFlags,
  display: ProgressDisplay,
): Promise<Miner> {
  const search = await openSearch(flags);
  if (search.device.name === 'cuda' || flags.verbose)
    display.log(`Searching on ${search.device.name} (${search.device.reason}).`);
  const [sources, targets] = sides.map(({ sentences }) => sentences.map(({ text }) => text));
  const [source, target] = sides.map(({ sentences }) => sentences.map(({ doc }) => doc ?? ''));
  const create = (options: MinerOptions): Promise<Miner> =>
    createMiner(sources, targets, {
      ...options,
      k: flags.neighborhood,
      search: flags.cache === undefined ? search : cachedSearch(search, flags.cache),
      documents: flags.withinDocuments ? { source, target } : undefined,
      onProgress: (progress) => display.update(progress.phase, miningProgress(progress)),
    });
  const [from, to] = sides.map(({ vectors }) => vectors);
  try {
    return await (from && to
      ? create({ vectors: { source: from, target: to } })
      : withEmbedder(flags, display, (embed) => create({ embed })));
  } catch (error) {
    const file =
      error instanceof VectorError &&
      error.side &&
      { source: flags.srcEmbeddings, target: flags.trgEmbeddings }[error.side];
    throw file ? new VectorError(`${file}: ${error.message}`, { cause: error }) : error;
  } finally {
    await search.dispose();
  }
}
