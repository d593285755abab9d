import { Redis, type RedisOptions } from 'ioredis';

/** Where the jobs are queued. */
export interface ClusterOptions {
  /** A `redis://` or `rediss://` URL. */
  readonly redis: string;
  /** Give each shared folder its own, if several use one Redis. Default `kba-mining`. */
  readonly queue?: string;
}

/** Redis cannot be reached, or a job failed on every attempt. */
export class ClusterError extends Error {
  override readonly name = 'ClusterError';
  readonly code = 'KBA_CLUSTER';
}

const CONNECT_MILLISECONDS = 4000;

/** The name of the queue. */
export function queueOf({ queue = 'kba-mining' }: ClusterOptions): string {
  if (/^[\w.-]+$/.test(queue)) return queue;
  throw new ClusterError(`"${queue}" cannot name a queue. Use letters, digits, dots and dashes.`);
}

/** The host and port of a URL, which may be shown. Its password may not. */
export function addressOf(redis: string): string {
  const url = URL.canParse(redis) ? new URL(redis) : undefined;
  if (url?.hostname && /^rediss?:$/.test(url.protocol)) return `${url.hostname}:${url.port || 6379}`;
  throw new ClusterError('The address of Redis is not a URL. Write it as redis://host:6379.');
}

/** Connects, or fails within seconds. Once it has connected, it connects again whenever the connection is lost. */
export async function connect({ redis }: ClusterOptions, options: RedisOptions): Promise<Redis> {
  const address = addressOf(redis);
  let [hasConnected, reason] = [false, 'it did not answer'];
  const client = new Redis(redis, {
    ...options,
    lazyConnect: true,
    retryStrategy: (attempt) => (hasConnected ? Math.min(2000, 200 * attempt) : null),
  });
  client.on('error', (error: NodeJS.ErrnoException) => {
    reason = error.code ?? error.message;
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await Promise.race([
      client.connect().then(() => client.ping()),
      new Promise((_, reject) => {
        timer = setTimeout(reject, CONNECT_MILLISECONDS);
      }),
    ]);
  } catch (cause) {
    if (client.status !== 'end') client.disconnect();
    const fix = /AUTH|PASS/.test(reason)
      ? 'Give its password as redis://:password@host.'
      : 'Start it, or correct the URL.';
    throw new ClusterError(`Redis at ${address} cannot be reached (${reason}). ${fix}`, { cause });
  } finally {
    clearTimeout(timer);
  }
  hasConnected = true;
  return client;
}
