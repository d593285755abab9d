import { UsageError } from '../failure.js';

/** Loads the optional package that brings BullMQ. */
export function loadCluster(): Promise<typeof import('@kba/miner-cluster')> {
  return import('@kba/miner-cluster').catch((cause) => {
    if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new UsageError('--redis needs the package @kba/miner-cluster. Install it beside kba.', { cause });
  });
}
