import { expect, test } from 'vitest';
import { checkManifest, checkSource } from './import-rules.js';

const names = ['@kba/umls-graph', '@kba/corpus', '@kba/seq2seq-runtime', 'onnxruntime-node'];
const manifest = { dependencies: Object.fromEntries(names.map((name) => [name, '*'])) };

test.each([
  ['ssl-noise/src/a.ts', "import { a } from '@kba/umls-graph';", 'ssl-noise may not depend on it'],
  [
    'ssl-noise/src/a.ts',
    "\nexport * from '../../umls-graph/src/index.js';",
    'a.ts:2 imports ../../umls-graph/src/index.js, but it reaches outside',
  ],
  ['margin-miner/src/a.ts', "import fs from 'fs';", 'must run in a browser'],
  ['margin-miner/src/a.ts', "await import('node:worker_threads');", 'must run in a browser'],
  ['corpus/src/index.ts', "export { a } from './node/a.js';", 'must run in a browser'],
  ['rewriter/src/a.ts', "import { a } from '@kba/corpus/node';", 'must run in a browser'],
  ['rewriter/src/a.ts', "import { a } from '@kba/seq2seq-runtime';", 'loaded on demand'],
  ['seq2seq-trainer/bench/a.ts', "import * as ort from 'onnxruntime-node';", 'only seq2seq-runtime'],
  ['pipeline/src/a.ts', "import '@huggingface/transformers';", 'only seq2seq-runtime'],
  ['seq2seq-runtime/src/a.ts', "import { Tensor } from 'onnxruntime-node';", 'load.ts may load it'],
  ['cli/src/a.ts', "import { z } from 'zod';", 'does not list it'],
])('%s may not hold %j', (file, source, message) => {
  expect(checkSource(`packages/${file}`, source, manifest)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['kba-noise/src/a.ts', "import { a } from '@kba/umls-graph';"],
  ['corpus/src/node/a.ts', "import fs from 'node:fs';"],
  ['rewriter/src/a.ts', "import type { A } from '@kba/seq2seq-runtime'; await import('@kba/seq2seq-runtime');"],
  ['ssl-noise/src/a.test.ts', "import fs from 'node:fs'; import { test } from 'vitest';"],
])('%s may hold %j', (file, source) => {
  expect(checkSource(`packages/${file}`, source, manifest)).toEqual([]);
});

test('a manifest may not list what its sources may not import', () => {
  expect(checkManifest('kba-noise', { ...manifest, scripts: { postinstall: 'make' } })).toHaveLength(4);
  expect(checkManifest('new-package', {})).toEqual([expect.stringContaining('has no rule')]);
});
