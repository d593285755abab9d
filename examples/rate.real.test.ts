import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { kba, scratch } from './harness.js';

const at = scratch();
const executablePath = process.env.KBA_CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

const script = '</script><script>document.title = "ran"</script>';
const texts = {
  source: [`Dyspnea was seen, "twice". ${script}`, '=1+1 and hypertension.', 'No change.'],
  'secret-good': [`Breathlessness was seen, "twice". ${script}`, '=1+1 and high blood pressure.', 'No change.'],
  'secret-bad': ['Seen was.', '=2 hypertension.', 'No change.'],
};
for (const [name, lines] of Object.entries(texts)) writeFileSync(at(name), lines.join('\n'));
const files = ['--source', at('source'), '--output', at('secret-good'), at('secret-bad'), '--refs', at('secret-good')];

async function open(name) {
  const [page, events] = [await (await browser.newContext()).newPage(), []];
  page.on('request', (request) => request.url().startsWith('file:') || events.push(request.url()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('console', (message) => events.push(message.text()));
  await page.goto(pathToFileURL(at(name)).href);
  return { page, events };
}

/** Rates every item from the keyboard, with a reload half-way, and saves the download. */
async function rate(name, whenBad) {
  const { page, events } = await open('rate.html');
  await page.keyboard.type(`${name}\n`);
  for (let item = 1; item <= 5; item++) {
    const [source, output] = [await page.locator('#source').textContent(), await page.locator('#output').textContent()];
    expect(texts.source).toContain(source);
    if (output === 'Seen was.') {
      await page.keyboard.press('Tab');
      expect(await page.getByRole('tooltip').textContent()).toBe('shortness of breath');
      await page.waitForTimeout(600);
    }
    const answers = source === output ? '535' : texts['secret-good'].includes(output) ? '555' : whenBad;
    await page.keyboard.type(answers[0]);
    if (item === 3) await page.reload();
    await page.keyboard.type(answers.slice(1));
    await page.keyboard.press('Enter');
  }
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  await download.saveAs(at(download.suggestedFilename()));
  expect([await page.title(), events]).toEqual(['Rate rewrites', []]);
  return at(download.suggestedFilename());
}

test('two people rate a blinded page, and the key gives the systems back', async () => {
  expect(kba(['rate', 'create', ...files, '--page', at('rate.html')]).stderr).toContain('5 items from 3 sentences');
  expect(readFileSync(at('rate.html'), 'utf8')).not.toContain('secret');
  const downloads = [await rate('=Ann 1', '131'), await rate('B', '232')];
  const csv = readFileSync(downloads[0], 'utf8');
  expect(csv).toContain(`"'=1+1 and hypertension."`);
  expect(csv).not.toMatch(/(?:^|,)"?=/m);

  const { stdout } = kba(['rate', 'summarize', ...downloads, '--key', at('rate.key.json'), '--json']);
  const { systems, agreement, correlations } = JSON.parse(stdout);
  const [bad, good] = ['secret-bad', 'secret-good'].map((name) => systems.find(({ system }) => system === name));
  expect([good.rates.CSR.rate, good.rates.OSR.rate, bad.rates.CSR.rate, bad.rates.OSR.rate]).toEqual([
    1,
    2 / 3,
    1 / 3,
    0,
  ]);
  expect([bad.lookups, good.lookups]).toEqual([
    { source: 1 / 3, output: 0 },
    { source: 0, output: 0 },
  ]);
  expect(agreement).toMatchObject({ items: 5, understanding: 1 });
  expect(
    correlations.find(({ metric, question }) => metric === 'chrf' && question === 'content').pearson.r,
  ).toBeGreaterThan(0.9);
});

test('a definition shows under the pointer, and an item must be answered before the next', async () => {
  writeFileSync(at('one'), 'Dyspnea at rest.');
  kba(['rate', 'create', '--source', at('one'), '--output', at('one'), '--page', at('one.html')]);
  const { page } = await open('one.html');
  await page.locator('#output .term').hover();
  expect(await page.getByRole('tooltip').isVisible()).toBe(true);
  await page.getByRole('button', { name: 'Next' }).click();
  expect([await page.getByRole('tooltip').isVisible(), await page.getByRole('status').textContent()]).toEqual([
    false,
    'Answer all three questions first.',
  ]);
});

test('the page of scores shows markup as text, and asks for nothing', async () => {
  kba(['score', ...files, '--html', at('scores.html')]);
  const { page, events } = await open('scores.html');
  expect(await page.locator('body').textContent()).toContain(script);
  expect([await page.title(), events]).toEqual(['kba scores', []]);
});
