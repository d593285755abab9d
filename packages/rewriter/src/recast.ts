import type { Model } from '@kba/seq2seq-runtime';
import type { FactCheck } from '@kba/style-metrics';
import { withoutOwnAsides, withoutStatistics } from './asides.js';
import type { Guard } from './guard.js';
import type { Candidate, GeneratorOptions, TextGenerator } from './model-editor.js';

// "Allergies:" or "Family history:" says what its sentence is about. The parts of an abstract say nothing.
const LABEL =
  /^(?!(?:Background|Introduction|Objective|Purpose|Aim|Method|Result|Conclusion)s?\b)\p{L}[\p{L} /-]{0,40}: (?=\S)/u;

/** A title in capitals, or a word or two. The model would make a sentence of it, with a claim of its own. */
const FRAGMENT = /^\p{Lu}{4,} \p{Lu}{4,}\b|^\S*(?: \S+)?$/u;

interface Aids {
  readonly guard: Guard;
  readonly check: FactCheck;
  swapTerms(text: string, to: GeneratorOptions['style']): string;
}

const BEAMS = { beams: 4, hypotheses: 4, batchSize: 8 };

/**
 * A pretrained model as the rewriter uses it. Each sentence gets up to three tries, until the guard accepts one: the
 * model's likeliest words, the same once `swapTerms` has given it the right terms, and then beam search from there.
 */
export function recastWith(model: Model, { guard, check, swapTerms }: Aids): TextGenerator {
  return {
    id: model.id,
    fits: model.fits,
    async generate(texts, { style, signal, onProgress }) {
      const labels = texts.map((text) => LABEL.exec(text)?.[0] ?? '');
      const bodies = texts
        .map((text, i) => text.slice(labels[i].length))
        .map((body) => (style === 'lay' ? withoutStatistics(body, check) : body));
      const candidates = texts.map((text, i): Candidate[] => (FRAGMENT.test(bodies[i]) ? [{ text }] : []));
      let [open, before] = [[...texts.keys()].filter((i) => candidates[i].length === 0), 0];

      async function attempt(inputs: readonly string[], search: object, rows = open): Promise<void> {
        const results = await model.generate(
          rows.map((i) => inputs[i]),
          {
            ...search,
            style,
            signal,
            onProgress: ({ done, total }) => onProgress?.({ done: before + done, total: before + total }),
          },
        );
        for (const [row, i] of rows.entries()) {
          for (const { text, finished } of results[row])
            candidates[i].push({ text: labels[i] + withoutOwnAsides(text, bodies[i]), finished });
        }
        open = open.filter((i) => candidates[i].every((candidate) => guard(texts[i], candidate, style)));
        before += rows.length;
      }

      await attempt(bodies, {});
      const swapped = bodies.slice();
      for (const i of open) swapped[i] = [swapTerms(bodies[i], style)].find(model.fits) ?? bodies[i];
      await attempt(
        swapped,
        {},
        open.filter((i) => swapped[i] !== bodies[i]),
      );
      await attempt(swapped, BEAMS);
      return candidates;
    },
  };
}
