import { expect, test } from 'vitest';
import { fromFloat16, toFloat16 } from './float16.js';
import { createSession } from './session.js';

test('every float16 comes back', () => {
  const halves = Uint16Array.from({ length: 1 << 16 }, (_, i) => i).filter((half) => (half & 0x7fff) <= 0x7c00);
  expect(toFloat16(fromFloat16(halves))).toEqual(halves);
});

test("rounding is ONNX Runtime's, at every tie and beside it", async () => {
  const exact = fromFloat16(Uint16Array.from({ length: 0x7c00 }, (_, i) => i));
  const ties = [...exact].map((value, i) => (value + (exact[i + 1] ?? 65536)) / 2);
  const data = Float32Array.from(ties.flatMap((tie) => [tie, -tie * 1.000001, tie * 0.999999]));
  const session = await createSession(
    {
      inputs: [{ name: 'x', type: 'float32', shape: ['n'] }],
      outputs: [{ name: 'y', type: 'float16', shape: ['n'] }],
      nodes: [{ op: 'Cast', inputs: ['x'], outputs: ['y'], attributes: { to: { type: 'float16' } } }],
      initializers: new Map(),
    },
    { device: 'cpu' },
  );
  expect(toFloat16(data)).toEqual((await session.run({ x: { data, dims: [data.length] } })).y.data);
  await session.dispose();
});
