import { expect, test } from 'vitest';
import { createProgressDisplay, formatDuration } from './progress.js';

function shown(isTTY, updates) {
  const written = [];
  let time = 0;
  const display = createProgressDisplay({ isTTY, write: (text) => written.push(text) }, () => time * 1000);
  for (const [seconds, done] of updates) {
    time = seconds;
    display.update('pretrain', { done, total: 1000, unit: 'steps' });
  }
  return written;
}

test('a log gets a plain line now and then, with a rate that ignores the steps before a resume', () => {
  expect(
    shown(false, [
      [0, 500],
      [5, 510],
      [10, 520],
      [11, 522],
    ]),
  ).toEqual(['pretrain 520/1,000 steps, 2/s, 4m 00s left\n']);
});

test('a terminal gets a bar on one line', () => {
  expect(
    shown(true, [
      [0, 0],
      [1, 500],
    ]),
  ).toEqual(['\r\x1b[Kpretrain ██████░░░░░░ 500/1,000 steps, 500/s, 1s left']);
});

test('durations are short', () => {
  expect([59.4, 59.6, 7500].map(formatDuration)).toEqual(['59s', '1m 00s', '2h 05m']);
});
