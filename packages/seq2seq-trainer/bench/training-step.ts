// Times training steps at the size of Xu et al. 2022 beside PyTorch, then watches memory over a long run.
// Usage: PYTHON=/path/to/python npx tsx packages/seq2seq-trainer/bench/training-step.ts [--steps 500] [--hidden 256]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { createWordPiece, SPECIAL_TOKENS } from '@kba/seq2seq-runtime';
import { createNetwork, type Example, train, transformer } from '@kba/seq2seq-trainer';

const { values } = parseArgs({
  options: {
    steps: { type: 'string', default: '500' },
    rounds: { type: 'string', default: '3' },
    hidden: { type: 'string', default: '256' },
    vocabulary: { type: 'string', default: '28996' },
  },
});
const [hidden, vocabulary] = [Number(values.hidden), Number(values.vocabulary)];
const shape = { hidden, vocabulary, batchSize: 32, length: 32, dropout: 0.5, threads: 2, warm: 3, timed: 12 };

const words = Array.from({ length: vocabulary - Object.keys(SPECIAL_TOKENS).length }, (_, i) => `w${i}`);
const tokenizer = createWordPiece([...Object.values(SPECIAL_TOKENS), ...words]);
const network = createNetwork(transformer(tokenizer, { hidden }), tokenizer);

function examplesOf(lengthOf: (index: number) => number): Example[] {
  return Array.from({ length: 4096 }, (_, i) => {
    const text = Array.from({ length: lengthOf(i) }, () => words[Math.floor(Math.random() * words.length)]).join(' ');
    return { task: 'copy', style: 'lay', input: text, target: text };
  });
}

/** Target tokens a second through the whole of `train`: batching, dropout masks, gradients and Adam. */
async function ours(): Promise<number> {
  const times: number[] = [];
  const onProgress = (): number => times.push(performance.now());
  // One step more than is timed, because the last step also copies the weights.
  const options = { ...shape, steps: shape.warm + shape.timed + 1, device: 'cpu', onProgress } as const;
  await train(
    network,
    examplesOf(() => shape.length - 1),
    options,
  );
  const seconds = (times[shape.warm + shape.timed - 1] - times[shape.warm - 1]) / 1000;
  return (shape.timed * shape.batchSize * shape.length) / seconds;
}

function pytorch(python: string): { version: string; rate: number } {
  const script = fileURLToPath(new URL('training_step.py', import.meta.url));
  return JSON.parse(execFileSync(python, [script, JSON.stringify(shape)], { encoding: 'utf8' }));
}

for (let round = 1; round <= Number(values.rounds); round++) {
  const rate = await ours();
  const peer = process.env.PYTHON ? pytorch(process.env.PYTHON) : undefined;
  const beside = peer ? `, PyTorch ${peer.version} ${peer.rate.toFixed(0)}: ${(rate / peer.rate).toFixed(2)}×` : '';
  console.log(`round ${round}: ${rate.toFixed(0)} target tokens/s${beside}`);
}

if (Number(values.steps) > 0) {
  // Lengths run from 4 to 60 tokens, so that the shapes change from step to step as they do on real text.
  let peak = 0;
  await train(
    network,
    examplesOf((i) => 4 + (i % 57)),
    {
      ...shape,
      steps: Number(values.steps),
      device: 'cpu',
      onProgress({ done }): void {
        peak = Math.max(peak, process.memoryUsage.rss());
        if (done % 100 !== 0) return;
        console.log(`steps ${done - 99}–${done}: peak resident memory ${(peak / 2 ** 20).toFixed(0)} MiB`);
        peak = 0;
      },
    },
  );
}
