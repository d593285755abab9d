import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { kba, ROOT, scratch } from './harness.js';

const at = scratch();

test("the README's rewrite is what the command prints", () => {
  const [, text, output] = /\$ npx kba rewrite --text "(.*)"\r?\n(.*)/.exec(
    readFileSync(join(ROOT, 'README.md'), 'utf8'),
  );
  expect(kba(['rewrite', '--text', text]).stdout).toBe(`${output}\n`);
});

test('the stages compose as library calls', () => {
  const output = execFileSync(process.execPath, ['--import', 'tsx', 'examples/stages.ts', at('model')], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect(output).toMatch(/^16 edges, 1\d\d pairs\nSARI \d+\.\d\n$/);
});

test('the mining example prints pairs, best first', () => {
  const output = execFileSync(process.execPath, ['--import', 'tsx', 'examples/mine.ts'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  const margins = output.match(/^[\d.]+(?=\t.+\t.+$)/gm).map(Number);
  expect(margins.length).toBeGreaterThan(50);
  expect(margins).toEqual(margins.toSorted((a, b) => b - a));
});

test.each(['mining', 'term-graph', 'noise', 'scoring'])(
  'the example in docs/%s.md prints what its comments say',
  (page) => {
    const [, code] = /```js\r?\n([^`]*)```/.exec(readFileSync(join(ROOT, `docs/${page}.md`), 'utf8'));
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', code], { cwd: ROOT, encoding: 'utf8' });
    expect(output.trim().split('\n')).toEqual(code.match(/(?<=^\/\/ ).*/gm));
  },
);
