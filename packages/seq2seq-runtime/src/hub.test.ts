import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findModelFile, requireModelFile } from './hub.js';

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
  return { close, cacheDir, find: (file, options) => findModelFile('owner/model', file, { cacheDir, ...options }) };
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

test('a file that arrives changed, empty or as a web page is not kept, and the next try succeeds', async () => {
  const checksum = `"${createHash('sha256').update('good').digest('hex')}"`;
  const answers = [['evil'], [''], ['<html>', { 'content-type': 'text/html' }], ['good']];
  const hub = await mockHub(({ url }, response) => {
    if (url !== '/blob') return response.writeHead(302, { location: '/blob', 'x-linked-etag': checksum }).end();
    const [body, headers] = answers.shift();
    response.writeHead(200, { ...headers, 'content-length': body.length }).end(body);
  });
  for (const reason of ['damaged', 'damaged', 'a web page']) await expect(hub.find('a')).rejects.toThrow(reason);
  const seen = [];
  expect(readFileSync(await hub.find('a', { onDownload: (progress) => seen.push(progress) }), 'utf8')).toBe('good');
  expect(seen).toEqual([{ file: 'a', done: 4, total: 4 }]);
});

test('an aborted download keeps nothing, and what a killed one left is cleared', async () => {
  let requests = 0;
  const hub = await mockHub((_, response) => (requests++ ? response.end('A') : response.write('part')));
  const controller = new AbortController();
  const onDownload = () => controller.abort(new Error('enough'));
  await expect(hub.find('a', { signal: controller.signal, onDownload })).rejects.toThrow('enough');
  const folder = join(hub.cacheDir, 'hub/owner/model');
  expect(readdirSync(folder)).toEqual([]);
  writeFileSync(join(folder, 'a.1-x.partial'), 'part');
  utimesSync(join(folder, 'a.1-x.partial'), 0, 0);
  await hub.find('a');
  expect(readdirSync(folder)).toEqual(['a']);
});

test('the token goes to the hub and not to the host that it redirects to', async () => {
  const tokens = [];
  await mockHub(({ headers }, response) => response.end(String(tokens.push(headers.authorization))));
  const location = process.env.HF_ENDPOINT;
  const hub = await mockHub(({ headers }, response) => {
    tokens.push(headers.authorization);
    response.writeHead(302, { location }).end();
  });
  vi.stubEnv('HF_TOKEN', 'secret');
  await hub.find('a');
  expect(tokens).toEqual(['Bearer secret', undefined]);
});

test('an absent file is asked for again only when it is needed, and revisions are kept apart', async () => {
  const urls = [];
  const hub = await mockHub(({ url }, response) => response.writeHead(urls.push(url) === 1 ? 404 : 200).end(url));
  expect([await hub.find('a'), await hub.find('a'), urls.length]).toEqual([undefined, undefined, 1]);
  const paths = [await requireModelFile('owner/model', ['a'], hub), await hub.find('a', { revision: 'refs/pr/1' })];
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual([
    '/owner/model/resolve/main/a',
    '/owner/model/resolve/refs%2Fpr%2F1/a',
  ]);
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect(hub.find('b')).rejects.toThrow('HF_HUB_OFFLINE is set');
});
