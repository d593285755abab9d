import { defineConfig } from 'vitest/config';

const everywhere = (suffix: string): string[] =>
  ['packages/*/src', 'scripts', 'examples'].map((at) => `${at}/**/*${suffix}`);
const env = { ORT_DISABLE_TELEMETRY: '1' };

export default defineConfig({
  test: {
    // Training uses every core, and slows down severalfold when it has to share them.
    fileParallelism: false,
    projects: [
      {
        test: {
          name: 'offline',
          include: everywhere('.test.ts'),
          exclude: [...everywhere('.real.test.ts'), ...everywhere('.cuda.test.ts')],
          testTimeout: 120_000,
          hookTimeout: 600_000,
          env,
        },
      },
      {
        // The miner's other kernel. Node 20 has relaxed SIMD only behind a flag, and later versions always have it.
        test: {
          name: 'relaxed',
          include: ['packages/margin-miner/src/brute-force.test.ts'],
          execArgv: process.versions.node.startsWith('20.') ? ['--experimental-wasm-relaxed-simd'] : [],
          testTimeout: 120_000,
        },
      },
      { test: { name: 'cuda', include: everywhere('.cuda.test.ts'), testTimeout: 600_000, hookTimeout: 600_000, env } },
      { test: { name: 'real', include: everywhere('.real.test.ts'), testTimeout: 600_000, hookTimeout: 600_000, env } },
    ],
  },
});
