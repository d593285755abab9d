// The packed package, installed in an empty project and run in Chromium.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { afterAll, expect, test } from 'vitest';
import * as library from './index.js';

/** Runs in the page, in a worker of the page, and in Node. */
async function exercise({ minePairs, hasRelaxedSimd }) {
  const line = (i) => [7, 11, 13, 17, 19].map((step) => `w${(i * step) % (900 + step)}`).join(' ');
  const sources = Array.from({ length: 6000 }, (_, i) => line(i));
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  const pairs = await minePairs(sources, sources.map((text) => `${text} too`).reverse(), { threshold: 0 });
  clearInterval(timer);
  return {
    pairs: pairs.map(({ sourceIndex, targetIndex }) => sourceIndex * 1e4 + targetIndex).sort(),
    ticks,
    relaxed: hasRelaxedSimd(),
  };
}

const root = mkdtempSync(join(tmpdir(), 'kba-'));
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
const start = `import * as library from '@kba/margin-miner';\nconst result = (${exercise})(library);\n`;
writeFileSync(join(root, 'package.json'), '{ "type": "module" }');
writeFileSync(
  join(root, 'index.html'),
  '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
);
writeFileSync(join(root, 'worker.js'), `${start}result.then((value) => postMessage(value));`);
writeFileSync(
  join(root, 'main.js'),
  `${start}const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  window.results = Promise.all([result, new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)))]);`,
);
npm(root, 'install', '--offline', `./${npm(new URL('..', import.meta.url), 'pack', '--pack-destination', root)}`);

const executablePath = process.env.KBA_CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
afterAll(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

const address = { host: '127.0.0.1', port: 0 };
const config = { root, configFile: false, logLevel: 'silent', server: address, preview: address };

test.each([
  ["Vite's dev server", async () => (await createServer(config)).listen()],
  ['a Vite build', () => build(config).then(() => preview(config))],
])('under %s it finds the pairs that Node does, and the page stays alive', async (_, serve) => {
  const [server, page, errors] = [await serve(), await browser.newPage(), []];
  try {
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(server.resolvedUrls.local[0]);
    const [onPage, inWorker] = await page.evaluate(() => window.results);
    const { pairs } = await exercise(library);
    expect(pairs).toHaveLength(6000);
    expect([onPage, inWorker, errors]).toMatchObject([{ pairs, relaxed: true }, { pairs }, []]);
    expect(onPage.ticks).toBeGreaterThan(0);
  } finally {
    await page.close();
    await server.close();
  }
});
