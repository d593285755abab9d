export { MODEL_FILES, MODEL_FORMAT, type ModelManifest } from '../manifest.js';
export { replaceFile } from '../replace-file.js';
export {
  type Attribute,
  type ElementType,
  type GraphNode,
  type GraphSpec,
  serializeGraph,
  type ValueInfo,
} from './serialize.js';
export { createSession, type Session, type Tensors } from './session.js';
export { bytesOf, padSequences, type Tensor, type TensorData } from './tensor.js';
