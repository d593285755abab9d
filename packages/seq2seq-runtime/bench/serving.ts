// What a server cares about: memory over 2,000 calls, and how long the event loop is held up.
//   tsx packages/seq2seq-runtime/bench/serving.ts MODEL
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { loadModel } from '../dist/index.js';

const [source] = process.argv.slice(2);
const WORDS = 'the patient had mild pain after surgery and took 5 mg of the drug twice a day for one week'.split(' ');
const textAt = (i: number): string => `Question ${i}: ${WORDS.slice(i % 7, 8 + (i % 13)).join(' ')}`;
const mebibytes = (): number => Math.round(process.memoryUsage.rss() / 2 ** 20);

for (const worker of [false, true]) {
  const model = await loadModel(source, { threads: 2, worker });
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await model.generate(
    Array.from({ length: 32 }, (_, i) => textAt(i)),
    { beams: 4, maxLength: 16 },
  );
  delay.disable();
  console.log(`Worker ${worker}: the event loop waited at most ${Math.round(delay.max / 1e6)} ms`);
  await model.dispose();
}

const model = await loadModel(source, { threads: 2 });
const peaks: number[] = [];
for (let call = 0; call < 2000; call++) {
  const texts = Array.from({ length: 1 + (call % 2) }, (_, i) => textAt(call + i));
  await model.generate(texts, { maxLength: 3, ...[{}, { beams: 2 }, { sample: true }][call % 3] });
  const block = Math.floor(call / 250);
  peaks[block] = Math.max(peaks[block] ?? 0, mebibytes());
}
await model.dispose();
console.log(`Peak resident MiB in each 250 calls: ${peaks.join(', ')}. After dispose: ${mebibytes()}`);
