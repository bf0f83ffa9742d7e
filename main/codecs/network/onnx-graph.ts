import proto, { type onnx as Proto } from 'onnx-proto';
import { z } from 'zod';

const LENGTH_BYTES = 8;
const entry = z.object({
  dtype: z.literal('F32'),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface StoredTensor {
  readonly shape: number[];
  /** In bytes, from the start of the file. */
  readonly offset: number;
  readonly length: number;
}

/** Finds tensors by name in a safetensors file: a length, a JSON index of that length, and the numbers. */
export function tensorFinder(file: Buffer): (name: string) => StoredTensor {
  const start = LENGTH_BYTES + Number(file.readBigUInt64LE());
  const index = z
    .record(z.string(), z.unknown())
    .parse(JSON.parse(file.toString('utf8', LENGTH_BYTES, start)));
  return (name) => {
    const { shape, data_offsets: offsets } = entry.parse(index[name]);
    return { shape, offset: start + offsets[0], length: offsets[1] - offsets[0] };
  };
}

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;
const OPSET = 20;
const IR_VERSION = 9;

/** Whole numbers unless marked as `{ float }`. */
type Attribute = number | number[] | string | { readonly float: number };
/** A name stands for a size that is left open. */
type Shape = readonly (number | string)[];

function attribute(name: string, value: Attribute): Proto.IAttributeProto {
  const kinds = AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: kinds.INT, i: value };
  if (typeof value === 'string') return { name, type: kinds.STRING, s: new TextEncoder().encode(value) };
  return Array.isArray(value)
    ? { name, type: kinds.INTS, ints: value }
    : { name, type: kinds.FLOAT, f: value.float };
}

function floatTensor(name: string, shape?: Shape): Proto.IValueInfoProto {
  const dim = shape?.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: FLOAT, shape: dim && { dim } } } };
}

/** Writes an ONNX model. Each method adds one value to the graph and returns its name. */
export class OnnxGraph {
  private readonly inputs: Proto.IValueInfoProto[] = [];
  private readonly nodes: Proto.INodeProto[] = [];
  private readonly constants: Proto.ITensorProto[] = [];

  input(name: string, shape: Shape): string {
    this.inputs.push(floatTensor(name, shape));
    return name;
  }

  integers(...values: number[]): string {
    return this.constant({ dataType: INT64, dims: [values.length], int64Data: values });
  }

  floats(values: number[], shape = [values.length]): string {
    return this.constant({ dataType: FLOAT, dims: shape, floatData: values });
  }

  /** A tensor that stays in another file. */
  external(location: string, { shape, offset, length }: StoredTensor): string {
    return this.constant({
      dataType: FLOAT,
      dims: shape,
      dataLocation: TensorProto.DataLocation.EXTERNAL,
      externalData: Object.entries({ location, offset, length }).map(([key, value]) => ({
        key,
        value: String(value),
      })),
    });
  }

  apply(opType: string, input: string[], attributes: Record<string, Attribute> = {}): string {
    const name = `${opType}_${this.nodes.length}`;
    this.nodes.push({
      opType,
      input,
      output: [name],
      attribute: Object.entries(attributes).map(([key, value]) => attribute(key, value)),
    });
    return name;
  }

  encode(...outputs: string[]): Uint8Array {
    return ModelProto.encode({
      irVersion: IR_VERSION,
      opsetImport: [{ version: OPSET }],
      graph: {
        name: 'network',
        input: this.inputs,
        initializer: this.constants,
        node: this.nodes,
        output: outputs.map((name) => floatTensor(name)),
      },
    }).finish();
  }

  private constant(tensor: Proto.ITensorProto): string {
    const name = `constant_${this.constants.length}`;
    this.constants.push({ ...tensor, name });
    return name;
  }
}
