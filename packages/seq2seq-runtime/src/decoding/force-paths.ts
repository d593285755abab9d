import { logSoftmax } from './candidates.js';
import { type Decoder, emptyPath, extend, type Input, moveOf, type Path, type Watcher } from './decoder.js';

/** Feeds each input its given output, and notes how likely the model finds each token. */
export async function forcePaths(
  decoder: Decoder,
  inputs: readonly Input[],
  outputOf: (input: Input) => readonly number[],
  start: number,
  watcher: Watcher,
): Promise<Path[]> {
  const paths = inputs.map(emptyPath);
  let open = [...paths.keys()];
  while (open.length > 0) {
    watcher.check();
    const logits = await decoder.logits(
      moveOf(
        open.map((slot) => paths[slot]),
        start,
      ),
    );
    const width = logits.length / open.length;
    open = open.filter((slot, row) => {
      const [path, output] = [paths[slot], outputOf(inputs[slot])];
      const id = output[path.ids.length];
      paths[slot] = extend(path, row, {
        id,
        logProbability: logSoftmax(logits.subarray(row * width, (row + 1) * width))[id],
      });
      return paths[slot].ids.length < output.length;
    });
  }
  return paths;
}
