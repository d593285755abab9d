import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findModelFile } from './hub.js';

async function mockHub(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cacheDir = mkdtempSync(join(tmpdir(), 'kba-'));
  const close = () => server.close().closeAllConnections();
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`).stubEnv('HF_TOKEN', '');
  onTestFinished(() => {
    close();
    vi.unstubAllEnvs();
    rmSync(cacheDir, { recursive: true });
  });
  return { close, cacheDir, find: (file) => findModelFile('owner/model', file, { cacheDir }) };
}

test('what was found once, or found absent, is known offline', async () => {
  const hub = await mockHub(({ url }, response) =>
    response.writeHead(url === '/owner/model/resolve/main/a' ? 200 : 404).end('A'),
  );
  const online = [await hub.find('a'), await hub.find('b')];
  hub.close();
  expect([await hub.find('a'), await hub.find('b')]).toEqual(online);
  expect([readFileSync(online[0], 'utf8'), online[1]]).toEqual(['A', undefined]);
  await expect(hub.find('c')).rejects.toThrow(/Cannot download c of owner\/model: .* Check the network/);
});

test('a download that breaks off leaves nothing in the cache', async () => {
  const hub = await mockHub((_, response) =>
    response.writeHead(200, { 'content-length': 99 }).write('part', () => response.destroy()),
  );
  await expect(hub.find('a')).rejects.toMatchObject({ code: 'KBA_DOWNLOAD' });
  expect(readdirSync(hub.cacheDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())).toEqual(
    [],
  );
});

test('a refusal names its status, and a path that is no hub id is never sent', async () => {
  const hub = await mockHub((_, response) => response.writeHead(401).end());
  await expect(hub.find('a')).rejects.toThrow('the hub answered 401');
  await expect(findModelFile('./runs/model', 'a')).rejects.toThrow('neither a folder nor a hub id');
});
