export { kbaLayout } from '../engine/kba-layout.js';
export { digestFile, readModelJson, requireModelFile } from '../hub.js';
export { MODEL_FILES, MODEL_FORMAT, type ModelManifest } from '../manifest.js';
export { replaceFile } from '../replace-file.js';
export { createSubwordTokenizer } from '../subword-tokenizer.js';
export { withDataFile } from './external-data.js';
export { fromFloat16, toFloat16 } from './float16.js';
export {
  type Attribute,
  type ElementType,
  type GraphNode,
  type GraphSpec,
  serializeGraph,
  type ValueInfo,
} from './serialize.js';
export { createSession, type Session, type Tensors } from './session.js';
export { bytesOf, elementType, padSequences, type Tensor, type TensorData } from './tensor.js';
