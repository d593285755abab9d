import {
  type Attribute,
  type ElementType,
  elementType,
  type GraphNode,
  type GraphSpec,
  type Tensor,
  type TensorData,
  type ValueInfo,
} from '@kba/seq2seq-runtime/onnx';

/** A size: a number, the name of an input's axis such as `batch`, or one made of those, such as `batch*source` or `past+1`. */
export type Dim = number | string;

/** A tensor in a graph under construction. */
export interface Value extends ValueInfo {
  readonly graph: Graph;
}

/** How a parameter starts: at a constant, or uniform around zero with a standard deviation. */
export type Initializer = { readonly constant: number } | { readonly deviation: number };

/** A trainable tensor. */
export interface Parameter {
  readonly name: string;
  readonly shape: readonly number[];
  readonly initializer: Initializer;
}

/** Given the gradient of an operation's result, builds its share of the gradient of one operand. */
export type Pullback = (gradient: Value) => Value;

/** A differentiable operation, as recorded for the backward pass. */
export interface TapeEntry {
  readonly result: Value;
  readonly operands: readonly (readonly [Value, Pullback])[];
}

/** How the fixed weights of dense layers are stored and multiplied. */
export type Precision = 'float32' | 'float16' | 'int8';

/** Options of a {@link Graph}. */
export interface GraphOptions {
  /** Parameters with fixed values, which are stored in the graph. The others are inputs, and have gradients. */
  readonly frozen?: ReadonlyMap<string, Tensor>;
  /** Default `float32`. */
  readonly precision?: Precision;
  /** Whether `dropout` takes a mask as an input. Otherwise it does nothing. */
  readonly dropout?: boolean;
  /** Whether gradients will be taken. A model may skip work that only they need. */
  readonly differentiable?: boolean;
}

interface NodeOptions {
  readonly type?: ElementType;
  readonly domain?: string;
  readonly attributes?: Readonly<Record<string, Attribute>>;
  /** Further results of the same node, named with {@link Graph.reserve}. */
  readonly alsoGives?: readonly Value[];
}

/** Collects the nodes of an ONNX graph while a model's definition runs. */
export class Graph {
  readonly tape: TapeEntry[] = [];
  readonly parameters = new Map<Value, Parameter>();
  readonly dropoutMasks: Value[] = [];
  private readonly inputs: Value[] = [];
  private readonly nodes: GraphNode[] = [];
  private readonly initializers = new Map<string, Tensor>();
  private readonly shared = new Map<string, Value>();
  private count = 0;

  constructor(readonly options: GraphOptions = {}) {}

  /** A tensor that is fed on each run. The strings in its shape become sizes that other operations can use. */
  input(name: string, type: ElementType, shape: readonly Dim[]): Value {
    const value = { graph: this, name, type, shape };
    this.inputs.push(value);
    return value;
  }

  /** A weight. Asking for a name again gives the same one, which is how weights are tied. */
  parameter(name: string, shape: readonly number[], initializer: Initializer): Value {
    return this.once(name, () => {
      const frozen = this.options.frozen?.get(name);
      if (frozen) {
        this.initializers.set(name, frozen);
        return { graph: this, name, type: 'float32', shape };
      }
      const value = this.input(name, 'float32', shape);
      this.parameters.set(value, { name, shape, initializer });
      return value;
    });
  }

  /** A tensor that is stored in the graph. */
  constant(data: TensorData, shape: readonly number[]): Value {
    const value = this.reserve('constant', shape, elementType(data));
    this.initializers.set(value.name, { data, dims: shape });
    return value;
  }

  /** One float32. */
  scalar(value: number): Value {
    return this.once(`scalar ${value}`, () => this.constant(Float32Array.of(value), []));
  }

  /** Sizes as an int64 vector, which is how ONNX takes shapes, axes and bounds. */
  sizes(dims: readonly Dim[]): Value {
    return this.once(`sizes ${dims}`, () => {
      if (dims.every((dim) => typeof dim === 'number'))
        return this.constant(BigInt64Array.from(dims, BigInt), [dims.length]);
      if (dims.length > 1) {
        const parts = dims.map((dim) => this.sizes([dim]));
        return this.node('Concat', parts, [dims.length], { attributes: { axis: 0 } });
      }
      const sign = String(dims[0]).includes('+') ? '+' : '*';
      const [first, ...rest] = String(dims[0]).split(sign);
      if (rest.length > 0) {
        const operands = [first, rest.join(sign)].map((dim) => this.sizes([/^\d+$/.test(dim) ? Number(dim) : dim]));
        return this.node(sign === '+' ? 'Add' : 'Mul', operands, [1]);
      }
      const input = this.inputs.find(({ shape }) => shape.includes(first));
      if (!input) throw new Error(`No input has an axis named ${first}.`);
      const start = input.shape.indexOf(first);
      return this.node('Shape', [input], [1], { type: 'int64', attributes: { start, end: start + 1 } });
    });
  }

  /** Names a tensor that a later node will give. */
  reserve(label: string, shape: readonly Dim[], type: ElementType = 'float32'): Value {
    return { graph: this, name: `${label}_${this.count++}`, type, shape };
  }

  /** Applies an ONNX operator. No gradient flows through it unless the result is passed to {@link Graph.record}. */
  node(op: string, inputs: readonly Value[], shape: readonly Dim[], options: NodeOptions = {}): Value {
    const result = this.reserve(op, shape, options.type ?? inputs[0].type);
    const names = (values: readonly Value[]): string[] => values.map(({ name }) => name);
    const outputs = names([result, ...(options.alsoGives ?? [])]);
    this.nodes.push({ op, domain: options.domain, inputs: names(inputs), outputs, attributes: options.attributes });
    return result;
  }

  /** Makes a result differentiable with respect to the given operands. */
  record(result: Value, ...operands: TapeEntry['operands']): Value {
    this.tape.push({ result, operands });
    return result;
  }

  /** The graph that computes the outputs, without anything that they do not need. */
  build(outputs: Readonly<Record<string, Value>>): GraphSpec {
    const named = Object.entries(outputs);
    const needed = new Set(named.map(([, value]) => value.name));
    const nodes = named.map(([name, value]): GraphNode => ({ op: 'Identity', inputs: [value.name], outputs: [name] }));
    for (const node of this.nodes.toReversed()) {
      if (!node.outputs.some((name) => needed.has(name))) continue;
      nodes.push(node);
      for (const name of node.inputs) needed.add(name);
    }
    return {
      inputs: this.inputs.filter(({ name }) => needed.has(name)),
      outputs: named.map(([name, { type, shape }]) => ({ name, type, shape })),
      nodes: nodes.reverse(),
      initializers: new Map([...this.initializers].filter(([name]) => needed.has(name))),
    };
  }

  /** The value under a key, which is built only the first time. */
  once(key: string, create: () => Value): Value {
    const value = this.shared.get(key) ?? create();
    this.shared.set(key, value);
    return value;
  }
}
