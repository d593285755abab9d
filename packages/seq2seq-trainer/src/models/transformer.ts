import type { Tokenizer } from '@kba/seq2seq-runtime';
import { add } from '../graph/arithmetic.js';
import type { Value } from '../graph/graph.js';
import { dropout, layerNorm } from '../graph/layers.js';
import { slice } from '../graph/shapes.js';
import type { Architecture } from './architecture.js';
import { attend, causalBias, projectHeads } from './attention.js';
import { type Blocks, resolveSizes, scratchModel, type TransformerOptions } from './scratch-model.js';
import { sinusoids } from './sinusoids.js';

/** The encoder-decoder of Xu et al. 2022. */
export function transformer(
  tokenizer: Pick<Tokenizer, 'size' | 'special'>,
  options: TransformerOptions = {},
): Architecture {
  const config = { type: 'transformer', ...resolveSizes(options) };
  const { heads, hidden } = config;
  const longest = config.maxLength + 1; // With the start or end token.
  // The encoder's first row is for the style token, which has no position.
  const positions = {
    encoder: sinusoids(-1, longest + 1, hidden).fill(0, 0, hidden),
    decoder: sinusoids(0, longest, hidden),
  };

  const blocks: Blocks = {
    place(x, { graph, stack, offset, queries }) {
      const all = graph.constant(positions[stack], [positions[stack].length / hidden, hidden]);
      return add(x, slice(all, 0, offset, queries));
    },
    attention({ graph, queries, padding, cached }) {
      const bias = padding ?? causalBias(graph, queries, longest);
      return (x, name) => {
        const normed = layerNorm(x, `${name}.norm`);
        const project = (part: string): Value => cached(part, projectHeads(normed, part, heads));
        return attend(normed, name, project(`${name}.key`), project(`${name}.value`), bias);
      };
    },
    join: (x, y) => add(x, dropout(y)),
  };
  return scratchModel(tokenizer, config, blocks);
}
