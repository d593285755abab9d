import { dirname } from 'node:path';
import { exportNetwork } from '@kba/seq2seq-trainer';
import { FILES } from '../run-folder.js';
import { networkAfter } from './networks.js';
import { formatCount, type Stage } from './stage.js';

/** The files of the exported model. The manifest has the checksum of any other. */
export const EXPORTED: readonly string[] = [
  FILES.model,
  'model/encoder.onnx',
  'model/decoder.onnx',
  'model/tokenizer.json',
];

const trained = networkAfter('adversarial');

/** Writes the ONNX model. */
export const exportStage: Stage<{ parameters: number }> = {
  settings: () => null,
  reads: trained.reads,
  writes: EXPORTED,
  async run(context) {
    const network = await trained.load(context);
    await exportNetwork(network, dirname(context.path(FILES.model)));
    const tensors = [...(network.base ?? network).weights.values(), ...(network.bert?.weights.values() ?? [])];
    return { parameters: tensors.reduce((total, { data }) => total + data.length, 0) };
  },
  describe: ({ parameters }) => `${formatCount(parameters)} parameters in ONNX`,
};
