import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { createRewriter } from './index.js';
import { renderPage } from './page.js';

const executablePath = process.env.KBA_CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const [browser, folder] = [await chromium.launch({ executablePath }), mkdtempSync(join(tmpdir(), 'kba-'))];
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function open(text, { options, width = 1200 } = {}) {
  writeFileSync(join(folder, 'page.html'), renderPage(options));
  const context = await browser.newContext({
    viewport: { width, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const [page, requests, errors] = [await context.newPage(), [], []];
  page.on('request', (request) => requests.push(new URL(request.url()).protocol));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => errors.push(message.text()));
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  await page.getByLabel('Your text').fill(text);
  const copied = async () => {
    await page.getByRole('button', { name: 'Copy the rewrite' }).click();
    await page.getByText('Copied.').waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  return { page, requests, errors, copied };
}

const NOTE = 'She denies syncope.\n\nHer MS and hypertension are stable on 5 mg b.i.d.\n';

test('it shows and copies what the library writes, and asks for nothing but itself', async () => {
  const { page, requests, errors, copied } = await open(NOTE);
  const { output, versions } = await (await createRewriter()).rewrite(NOTE);
  expect(await copied()).toBe(output);
  expect(await page.locator('.rewritten').allTextContents()).toEqual(output.trim().split('\n\n'));
  expect(await page.locator('.original').allTextContents()).toEqual(NOTE.trim().split('\n\n'));
  expect(await page.locator('#warnings').textContent()).toMatch(/MS .*multiple sclerosis/);
  expect(await page.locator('#edits').textContent()).toContain('Means high blood pressure');
  expect(await page.locator('body').innerText()).toContain(
    'A clinician must review a rewrite before it reaches a patient',
  );
  expect(await page.locator('footer').textContent()).toContain(versions.glossary);
  expect([requests, errors]).toEqual([['file:'], []]);
});

test('an edit can be rejected by keyboard or by its highlight, and stays so while the text changes', async () => {
  const { page, copied } = await open('No emesis or cephalalgia.');
  const grade = await page.locator('#grade').textContent();
  await page.getByLabel('Accept the change to cephalalgia').press('Space');
  expect(await copied()).toBe('No vomiting or cephalalgia.');
  expect(await page.locator('#grade').textContent()).not.toBe(grade);
  await page.getByLabel('Your text').fill('Edema. No emesis or cephalalgia.');
  await page.locator('.rewritten').getByText('vomiting').click();
  expect(await copied()).toBe('Swelling. No emesis or cephalalgia.');
  await page.getByRole('button', { name: 'Accept all' }).click();
  expect(await copied()).toBe('Swelling. No vomiting or headache.');
});

test('it rewrites in either direction', async () => {
  const { page, copied } = await open('A heart attack, with pneumonia.');
  await page.getByRole('radio', { name: 'Replace' }).check();
  expect(await copied()).toBe('A heart attack, with a lung infection.');
  await page.getByRole('radio', { name: 'Medical terms' }).check();
  expect(await copied()).toBe('A myocardial infarction, with pneumonia.');
});

test("text stays text, in the note and in a user's entries", async () => {
  const options = { entries: [{ term: 'lien', plain: '</script><b>claim</b> $&' }] };
  const { page, errors, copied } = await open('<script>alert(1)</script> <b>x</b> lien', { options });
  expect(await copied()).toBe('<script>alert(1)</script> <b>x</b> </script><b>claim</b> $&');
  expect([await page.locator('main b, main script').count(), errors]).toEqual([0, []]);
});

test('it fits a phone', async () => {
  const { page } = await open(`${NOTE} ${'x'.repeat(200)}`, { width: 320 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
