import { create, toBinary } from '@bufbuild/protobuf';
import * as onnx from 'onnx-buf';
import { bytesOf, elementType, type Tensor } from './tensor.js';

const OPSET = 18n;
const IR_VERSION = 8n;
const DataType = onnx.TensorProto_DataType;
const DATA_TYPES = {
  float32: DataType.FLOAT,
  float16: DataType.FLOAT16,
  int32: DataType.INT32,
  int64: DataType.INT64,
  uint8: DataType.UINT8,
  bool: DataType.BOOL,
};

/** The element types that a graph may hold. */
export type ElementType = keyof typeof DATA_TYPES;

/** A plain number is an integer attribute; `{ float }` and `{ type }` mark the other numeric kinds. */
export type Attribute = number | string | readonly number[] | { float: number } | { type: ElementType };

/** A graph's input or output. A string in the shape names a size that varies between runs. */
export interface ValueInfo {
  readonly name: string;
  readonly type: ElementType;
  readonly shape: readonly (number | string)[];
}

/** One application of an operator. */
export interface GraphNode {
  readonly op: string;
  /** For an operator of ONNX Runtime's own, `com.microsoft`. Default: the standard. */
  readonly domain?: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes?: Readonly<Record<string, Attribute>>;
}

/** An ONNX graph as plain data, with its nodes in topological order. */
export interface GraphSpec {
  readonly inputs: readonly ValueInfo[];
  readonly outputs: readonly ValueInfo[];
  readonly nodes: readonly GraphNode[];
  readonly initializers: ReadonlyMap<string, Tensor>;
}

/** Where a tensor's bytes are, if not in the graph: a file beside it, and an offset into that. */
export type Locate = (name: string, tensor: Tensor) => { location: string; offset: number } | undefined;

function attributeProto([name, value]: [string, Attribute]): onnx.AttributeProto {
  const { FLOAT, INT, INTS, STRING } = onnx.AttributeProto_AttributeType;
  const schema = onnx.AttributeProtoSchema;
  if (typeof value === 'number') return create(schema, { name, type: INT, i: BigInt(value) });
  if (typeof value === 'string') return create(schema, { name, type: STRING, s: new TextEncoder().encode(value) });
  if ('float' in value) return create(schema, { name, type: FLOAT, f: value.float });
  if ('type' in value) return attributeProto([name, DATA_TYPES[value.type]]);
  return create(schema, { name, type: INTS, ints: value.map(BigInt) });
}

function valueInfoProto({ name, type, shape }: ValueInfo): onnx.ValueInfoProto {
  const dim = shape.map((size) =>
    create(onnx.TensorShapeProto_DimensionSchema, {
      value: typeof size === 'string' ? { case: 'dimParam', value: size } : { case: 'dimValue', value: BigInt(size) },
    }),
  );
  return create(onnx.ValueInfoProtoSchema, {
    name,
    type: { value: { case: 'tensorType', value: { elemType: DATA_TYPES[type], shape: { dim } } } },
  });
}

function nodeProto({ op, domain, inputs, outputs, attributes = {} }: GraphNode): onnx.NodeProto {
  const attribute = Object.entries(attributes).map(attributeProto);
  return create(onnx.NodeProtoSchema, {
    name: outputs[0],
    opType: op,
    domain,
    input: [...inputs],
    output: [...outputs],
    attribute,
  });
}

function tensorProto(name: string, { data, dims }: Tensor, place: ReturnType<Locate>): onnx.TensorProto {
  const head = { name, dataType: DATA_TYPES[elementType(data)], dims: dims.map(BigInt) };
  if (!place) return create(onnx.TensorProtoSchema, { ...head, rawData: bytesOf(data) });
  const entries = Object.entries({ ...place, length: data.byteLength });
  return create(onnx.TensorProtoSchema, {
    ...head,
    dataLocation: onnx.TensorProto_DataLocation.EXTERNAL,
    externalData: entries.map(([key, value]) => ({ key, value: String(value) })),
  });
}

/** The bytes of an `.onnx` file (opset 18) that holds the graph. */
export function serializeGraph(graph: GraphSpec, locate?: Locate): Uint8Array {
  const domains = new Set(graph.nodes.flatMap(({ domain }) => domain ?? []));
  const model = create(onnx.ModelProtoSchema, {
    irVersion: IR_VERSION,
    producerName: 'kba',
    opsetImport: [{ domain: '', version: OPSET }, ...Array.from(domains, (domain) => ({ domain, version: 1n }))],
    graph: {
      name: 'graph',
      input: graph.inputs.map(valueInfoProto),
      output: graph.outputs.map(valueInfoProto),
      node: graph.nodes.map(nodeProto),
      initializer: [...graph.initializers].map(([name, tensor]) => tensorProto(name, tensor, locate?.(name, tensor))),
    },
  });
  return toBinary(onnx.ModelProtoSchema, model);
}
