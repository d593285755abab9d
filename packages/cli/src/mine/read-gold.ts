import { CorpusError, splitLines } from '@kba/corpus';
import { readText } from '@kba/corpus/node';
import type { IndexPair } from '@kba/margin-miner';
import type { Side } from './read-sides.js';

function indexOfLine({ length, lineAt, textAt }: Side, line: number): number | undefined {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    [low, high] = lineAt(middle) < line ? [middle + 1, high] : [low, middle];
  }
  return low < length && lineAt(low) === line && textAt(low) ? low : undefined;
}

/** Reads true pairs: a source line number and a target line number on each line, below a header if there is one. */
export async function readGold(file: string, sides: readonly Side[]): Promise<IndexPair[]> {
  const pairs: IndexPair[] = [];
  for (const [i, row] of splitLines(await readText(file)).entries()) {
    const cells = row
      .match(/[^\s,;"]+/g)
      ?.slice(0, 2)
      .map(Number);
    if (!cells || (pairs.length === 0 && !Number.isFinite(cells[0]))) continue;
    const at = { file, line: i + 1 };
    if (cells.length < 2 || !cells.every(Number.isInteger))
      throw new CorpusError(at, 'this is not a pair. Give a source line number and a target line number.');
    const [source, target] = cells.map((line, side) => {
      const index = indexOfLine(sides[side], line);
      if (index === undefined)
        throw new CorpusError(
          at,
          `${sides[side].file} has no sentence on line ${line}. Count the file's lines from 1.`,
        );
      return index;
    });
    pairs.push([source, target]);
  }
  if (pairs.length === 0)
    throw new CorpusError(
      { file },
      'there are no pairs. Give a source line number and a target line number on each line.',
    );
  return pairs;
}
