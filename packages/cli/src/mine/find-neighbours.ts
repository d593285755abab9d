import {
  approximateSearch,
  cachedSearch,
  createMiner,
  type IndexReport,
  type Miner,
  type MinerOptions,
} from '@kba/margin-miner/node';
import { miningProgress, openSearch } from '@kba/pipeline';
import { withEmbedder } from '../embedder-flags.js';
import type { ProgressDisplay } from '../progress.js';
import { describeIndex, withVectorFile } from './describe.js';
import type { MineFlags } from './flags.js';
import type { ReadSide } from './read-sides.js';

/** Embeds both sides if they need it, and searches on the device that the flags choose. */
export async function findNeighbours(
  sides: readonly ReadSide[],
  flags: MineFlags,
  display: ProgressDisplay,
): Promise<Miner> {
  const exact = flags.index === 'exact' ? await openSearch(flags) : undefined;
  if (exact && (exact.device.name === 'cuda' || flags.verbose))
    display.log(`Searching on ${exact.device.name} (${exact.device.reason}).`);
  // Each document is a search of its own, and nearly all are too small for an index.
  const onReport = flags.withinDocuments ? undefined : (report: IndexReport) => display.log(describeIndex(report));
  const search = exact ?? approximateSearch({ threads: flags.threads, probes: flags.probes, onReport });
  const id = exact ? undefined : `approximate ${flags.probes}`;
  const [sources, targets] = sides.map(({ sentences }) => sentences.map(({ text }) => text));
  const [source, target] = sides.map(({ sentences }) => sentences.map(({ doc }) => doc ?? ''));
  const create = (options: MinerOptions): Promise<Miner> =>
    createMiner(sources, targets, {
      ...options,
      k: flags.neighborhood,
      search: flags.cache === undefined ? search : cachedSearch(search, flags.cache, { id }),
      documents: flags.withinDocuments ? { source, target } : undefined,
      onProgress: (progress) => display.update(progress.phase, miningProgress(progress)),
    });
  const [from, to] = sides.map(({ vectors }) => vectors);
  try {
    return await (from && to
      ? create({ vectors: { source: from, target: to } })
      : withEmbedder(flags, display, (embed) => create({ embed })));
  } catch (error) {
    throw withVectorFile(error, flags);
  } finally {
    await exact?.dispose();
  }
}
