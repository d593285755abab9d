import { readFileSync, writeFileSync } from 'node:fs';
import { chrf } from '@kba/style-metrics';
import { describe, expect, test } from 'vitest';
import { kba, scratch } from './harness.js';

const at = scratch();
function file(name, content) {
  writeFileSync(at(name), content);
  return at(name);
}
const sources = [
  'Renal failure was not seen <b>here</b>.',
  'Take 5 mg for pyrexia each day.',
  'The hepatic test was normal.',
];
const plain = [
  'Kidney failure was not seen <b>here</b>.',
  'Take 5 mg for fever each day.',
  'The liver test was normal.',
];
const wrong = ['Renal failure was not seen <script>x</script>.', 'Take 50 mg for fever each day.', ''];
const [source, good, bad] = [
  file('source', `${sources.join('\n')}\n\n`),
  file('good', `\uFEFF${plain.join('\r\n')}`),
  file('bad', `${wrong.join('\n')}\n`),
];
const score = (...args) => kba(['score', '--source', source, ...args]);
const failure = (message) => ({ status: 2, stdout: '', stderr: expect.stringMatching(message) });

describe('kba score', () => {
  test('its JSON has the first output at the top, and every system with the copy', () => {
    const { stdout } = score(
      '--output',
      bad,
      good,
      '--refs',
      good,
      '--metrics',
      'chrf,SARI,facts',
      '--json',
      '--sentences',
    );
    const result = JSON.parse(stdout);
    expect(Object.keys(result)).toEqual(['chrf', 'sari', 'facts']);
    expect(result.chrf).toMatchObject(
      chrf(
        wrong,
        plain.map((text) => [text]),
      ),
    );
    expect(result.sari.systems).toMatchObject({ good: { add: 100 }, copy: { add: 0 }, bad: { p: expect.any(Number) } });
    expect(result.facts.sentences.slice(0, 2)).toEqual([0, 1]);
  });

  test('with no references it shows what needs none, and pairs stand in for source and references', () => {
    const { stdout } = kba(['score', '--source', source, '--output', '-'], plain.join('\n'));
    expect(stdout).toMatch(/^ +stdin +copy\nSelf-BLEU/);
    const pairs = file(
      'pairs.jsonl',
      sources.map((expert, i) => JSON.stringify({ expert, lay: [plain[i]] })).join('\n'),
    );
    expect(kba(['score', '--pairs', pairs, '--output', good]).stdout).toBe(
      score('--output', good, '--refs', good).stdout,
    );
  });

  test('its page has the changed fact first, and keeps text as text', () => {
    expect(score('--output', bad, '--refs', good, '--html', at('scores.html')).status).toBe(0);
    const page = readFileSync(at('scores.html'), 'utf8');
    expect(page).toMatch(/Changed number:<\/span> “5 mg” became “50 mg”[\s\S]*Line 1 /);
    expect(page).not.toMatch(/<script|<b>here/);
  });

  test('a classifier and a language model that it saved give the same scores', () => {
    const run = (...args) =>
      JSON.parse(score('--output', good, '--metrics', 'style,perplexity', '--json', ...args).stdout);
    const [expert, lay] = ['expert', 'lay'].map((style) => `examples/quickstart/${style}.txt`);
    const trained = run(
      '--expert',
      expert,
      '--lay',
      lay,
      '--save-classifier',
      at('c.json'),
      '--lm-corpus',
      lay,
      '--order',
      '3',
      '--save-lm',
      at('m.arpa'),
    );
    const loaded = run('--classifier', at('c.json'), '--lm', at('m.arpa'));
    expect(loaded.style).toEqual(trained.style);
    expect(loaded.perplexity.score).toBeCloseTo(trained.perplexity.score, 3);
  });

  test('synonyms count for METEOR in any of their forms', () => {
    const run = (...args) =>
      JSON.parse(score('--output', source, '--refs', good, '--metrics', 'meteor', '--json', ...args).stdout).meteor
        .matches;
    expect(run('--synonyms', file('synonyms', 'renal, kidneys\nhepatic liver')) - run()).toBe(2);
  });

  test.each([
    [['--output', file('short', 'a\nb\n')], /has 3 sentences, but .*short has 2 lines/],
    [['--output', good, '--metrics', 'bleu'], /bleu needs references. Give --refs/],
    [['--output', good, '--metrics', 'rouge'], /no metric "rouge". The metrics are sari,/],
    [['--output', good, '--metrics', 'perplexity'], /needs --lm/],
    [['--output', good, '--lm', good], /good has no \\data\\ line/],
    [['--output', good, good], /Two systems would be named/],
    [['--output', good, '--baseline', 'x'], /the systems are good, copy/],
  ])('bad input is named (%#)', (args, message) => {
    expect(score(...args)).toMatchObject(failure(message));
  });
});

describe('kba rate', () => {
  const create = (name, ...args) =>
    kba(['rate', 'create', '--source', source, '--output', good, bad, '--page', at(`${name}.html`), ...args]);
  const read = (name) => readFileSync(at(name), 'utf8');

  test("a page follows from its seed, and never replaces another study's key", () => {
    for (const name of ['a', 'b', 'a']) expect(create(name, '--sample', '2').status).toBe(0);
    expect([read('a.html'), JSON.parse(read('a.key.json')).items.length]).toEqual([read('b.html'), 4]);
    expect(create('a', '--sample', '2', '--seed', '1')).toMatchObject(
      failure(/a.key.json is the key of another study/),
    );
    expect(read('a.html')).toBe(read('b.html'));
  });

  const rows = ['A;1;r1;5;1;4', 'A;1;r2;4;2;3', ';;;;;', 'A;2;r1;2;4;5', 'B;1;r1;1;3;1'];
  const table = (lines) =>
    file('other.csv', `Our study\r\nModel;ID;Annotator;Meaning;Simplicity;Fluency\r\n${lines.join('\r\n')}`);

  test("any table of ratings is read, and a rater's repeats count once", () => {
    const { stdout, stderr } = kba(['rate', 'summarize', table(rows), at('other.csv'), '--to', 'expert', '--json']);
    const [{ system, ratings, rates }] = JSON.parse(stdout).systems;
    expect([system, ratings, rates.USR.rate, rates.OSR.rate]).toEqual(['A', 3, 0.5, 0.25]);
    expect(stderr).toContain('4 ratings were given again');
  });

  test('a bad answer is named with its line, and blinded ratings ask for their key', () => {
    expect(kba(['rate', 'summarize', table([...rows, 'B;2;r1;1;7;1'])])).toMatchObject(
      failure(/other.csv, line 8: understanding is not a whole number/),
    );
    const blinded = file('blinded.csv', 'study,item,content,understanding,grammar\ns-1,1,1,1,1');
    expect(kba(['rate', 'summarize', blinded])).toMatchObject(failure(/line 2: the ratings are blinded. Give the key/));
  });
});
