import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { afterAll } from 'vitest';

/** A port on loopback that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts `redis-server` on loopback until the file's tests end, and gives its URL. */
export async function startRedis(folder: string): Promise<string> {
  const port = await freePort();
  const server = spawn('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--dir', folder]);
  afterAll(() => void server.kill());
  await new Promise((resolve, reject) => {
    server.on('error', reject).on('exit', () => reject(new Error('redis-server did not start.')));
    server.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve(undefined));
  });
  return `redis://127.0.0.1:${port}`;
}
