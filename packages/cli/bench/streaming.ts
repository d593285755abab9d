// Times the commands that stream, on copies of cochrane-large, and the start of the command.
// Usage: KBA_DATA=… npx tsx packages/cli/bench/streaming.ts [--copies 1,10] [--commands noise,rewrite,check]
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readLines } from '@kba/corpus/node';
import { measure } from './measure.js';

const { values } = parseArgs({
  options: {
    copies: { type: 'string', default: '1,10' },
    commands: { type: 'string', default: 'noise,rewrite,check' },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'kba-'));
const sides = ['expert', 'lay'].map((style) =>
  readLines(join(process.env.KBA_DATA ?? '', `cochrane-large/${style}.tsv.gz`)),
);
const lines = (await Promise.all(sides)).flat();

console.log(`--help: ${Array.from({ length: 9 }, () => measure(['--help']).figures).sort()[4]}`);
for (const copies of values.copies.split(',').map(Number)) {
  const [input, output] = ['in', 'out'].map((name) => join(folder, `${name}-${copies}.txt`));
  for (let copy = 0; copy < copies; copy++) appendFileSync(input, `${lines.join('\n')}\n`);
  const commands: Record<string, string[]> = {
    noise: ['noise', input],
    rewrite: ['rewrite', '--lines', input, '-o', output],
    check: ['check', '--lines', input, output],
  };
  for (const name of values.commands.split(','))
    console.log(`${name}, ${copies * lines.length} lines: ${measure(commands[name]).figures}`);
}
rmSync(folder, { recursive: true });
