import type { Move } from '../decoding/decoder.js';
import type { Session, Tensors } from '../onnx/session.js';
import { padSequences, type Tensor } from '../onnx/tensor.js';
import type { Batch } from './layout.js';
import { countTensor, rankingOf } from './ranker.js';
import { createGrower, createRowPicker, emptyCache, fixedRows } from './row-cache.js';

/** The distinct inputs of some rows, if each has as many rows in turn as the others. Otherwise, each row's input. */
function groupsOf(owners: readonly number[]): readonly number[] {
  const distinct = [...new Set(owners)];
  const size = owners.length / distinct.length;
  return Number.isInteger(size) && owners.every((owner, row) => owner === distinct[Math.floor(row / size)])
    ? distinct
    : owners;
}

/** Models of format version 1 give only ranked tokens, so all of them are ranked and put back in order. */
function unrank({ top_ids, top_log_probabilities: { data, dims } }: Tensors): Tensor<Float32Array> {
  const logits = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) logits[i - (i % dims[1]) + Number(top_ids.data[i])] = data[i] as number;
  return { data: logits, dims };
}

/**
 * The exports of `@kba/seq2seq-trainer`. The decoder takes the encoder's outputs under the same names, and a `past.*`
 * for each `latest.*` that it gives. In format version 1 it gives the whole cache, as `present.*`.
 */
export function kbaLayout(
  encoder: Session,
  decoder: Session,
  { pad, vocabulary }: { pad: number; vocabulary: number },
): (inputs: readonly number[][]) => Promise<Required<Batch>> {
  const pastInputs = decoder.inputs.filter(({ name }) => name.startsWith('past.'));
  const givesWhole = decoder.outputs.some(({ name }) => name.startsWith('present.'));
  const outputOf = (past: string): string => past.replace('past', givesWhole ? 'present' : 'latest');
  const cached = pastInputs.map(({ name }) => outputOf(name));
  const sharesEncoding = decoder.inputs.some(({ shape }) => shape[0] === 'rows');
  const givesAll = decoder.outputs.some(({ name }) => name === 'log_probabilities');
  const top = ['top_ids', 'top_log_probabilities'];

  return async (inputs) => {
    const { ids, mask } = padSequences(inputs, pad);
    const encodedFor = fixedRows(await encoder.run({ input_ids: ids, attention_mask: mask }));
    const pick = createRowPicker();
    const growers = pastInputs.map(({ shape }) => createGrower(shape.indexOf('past')));
    let [owners, past] = [[...inputs.keys()], {} as Tensors];
    let given: Tensors | undefined;

    function pastFor(parents: readonly number[]): Tensors {
      if (!given) return emptyCache(pastInputs, parents.length);
      const outputs = given;
      if (givesWhole)
        return pick(Object.fromEntries(pastInputs.map(({ name }) => [name, outputs[outputOf(name)]])), parents);
      return Object.fromEntries(
        pastInputs.map(({ name }, i) => [name, growers[i](past[name], outputs[outputOf(name)], parents)]),
      );
    }

    async function step({ parents, tokens }: Move, count: number, wanted: readonly string[]): Promise<Tensors> {
      owners = parents.map((parent) => owners[parent]);
      past = pastFor(parents);
      const feeds = {
        ...encodedFor(sharesEncoding ? groupsOf(owners) : owners),
        ...past,
        input_ids: { data: Int32Array.from(tokens), dims: [tokens.length, 1] },
        top_k: countTensor(Math.min(count, vocabulary)),
      };
      given = await decoder.run(feeds, [...wanted, ...cached]);
      return given;
    }

    return {
      rank: async (move, count) => rankingOf(await step(move, count, top)),
      logits: async (move) =>
        givesAll
          ? ((await step(move, 1, ['log_probabilities'])).log_probabilities as Tensor<Float32Array>)
          : unrank(await step(move, vocabulary, top)),
    };
  };
}
