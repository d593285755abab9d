import type { Example } from './examples.js';

/**
 * The examples of Xu et al. 2022, eq. 2, from pairs such as `{ expert, lay }`. Each side is rewritten as the other
 * (`transfer`), and as itself when asked for its own style (`reconstruction`).
 */
export function* transferExamples(pairs: Iterable<Readonly<Record<string, string>>>): Generator<Example> {
  for (const pair of pairs) {
    for (const [from, input] of Object.entries(pair)) {
      for (const [style, target] of Object.entries(pair)) {
        yield { task: from === style ? 'reconstruction' : 'transfer', style, input, target };
      }
    }
  }
}
