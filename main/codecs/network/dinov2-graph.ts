// DINOv2-small (Oquab et al., 2024) as an ONNX graph, whose weights stay in the publisher's file.
import { range } from '@core/numbers';
import { OnnxGraph, tensorFinder } from './onnx-graph';

/** What the graph calls the file of weights. */
export const WEIGHTS_NAME = 'weights';
const PATCH_SIDE = 14;
const WIDTH = 384;
const HEADS = 6;
const BLOCKS = 12;
/** It learned a position for each of 37 × 37 patches. */
const LEARNED_GRID = 37;
const EPSILON = { float: 1e-6 };

/** From a square picture to a row for each patch: its normalised state, averaged over the last `depth` blocks. */
export function dinov2Graph(weights: Buffer, side: number, depth: number): Uint8Array {
  const graph = new OnnxGraph();
  const find = tensorFinder(weights);
  const grid = side / PATCH_SIDE;
  const weight = (name: string) => graph.external(WEIGHTS_NAME, find(name));
  const weightAndBias = (layer: string) => [weight(`${layer}.weight`), weight(`${layer}.bias`)];
  const reshape = (x: string, ...shape: number[]) => graph.apply('Reshape', [x, graph.integers(...shape)]);
  const transpose = (x: string, ...perm: number[]) => graph.apply('Transpose', [x], { perm });
  const rows = (x: string, from: number, to: number) =>
    graph.apply('Slice', [x, graph.integers(from), graph.integers(to), graph.integers(0)]);
  const linear = (x: string, layer: string) =>
    graph.apply('Gemm', [x, ...weightAndBias(layer)], { transB: 1 });
  const normalise = (x: string, layer: string) =>
    graph.apply('LayerNormalization', [x, ...weightAndBias(layer)], { epsilon: EPSILON });
  const add = (a: string, b: string) => graph.apply('Add', [a, b]);
  const mapToRows = (map: string) => transpose(reshape(map, WIDTH, -1), 1, 0);

  function positions(): string {
    const learned = reshape(weight('embeddings.position_embeddings'), -1, WIDTH);
    const ofPatches = transpose(rows(learned, 1, 1 + LEARNED_GRID ** 2), 1, 0);
    const map = reshape(ofPatches, 1, WIDTH, LEARNED_GRID, LEARNED_GRID);
    const resized = graph.apply('Resize', [map, '', '', graph.integers(1, WIDTH, grid, grid)], {
      mode: 'cubic',
    });
    return graph.apply('Concat', [rows(learned, 0, 1), mapToRows(resized)], { axis: 0 });
  }

  function tokens(pixels: string): string {
    const patches = graph.apply(
      'Conv',
      [pixels, ...weightAndBias('embeddings.patch_embeddings.projection')],
      {
        strides: [PATCH_SIDE, PATCH_SIDE],
      },
    );
    const classToken = reshape(weight('embeddings.cls_token'), 1, WIDTH);
    return add(graph.apply('Concat', [classToken, mapToRows(patches)], { axis: 0 }), positions());
  }

  function attention(x: string, layer: string): string {
    const heads = (part: string) =>
      reshape(linear(x, `${layer}.attention.${part}`), -1, HEADS, WIDTH / HEADS);
    const query = graph.apply('Mul', [
      transpose(heads('query'), 1, 0, 2),
      graph.floats([(WIDTH / HEADS) ** -0.5], []),
    ]);
    const shares = graph.apply('Softmax', [graph.apply('MatMul', [query, transpose(heads('key'), 1, 2, 0)])]);
    const mixed = graph.apply('MatMul', [shares, transpose(heads('value'), 1, 0, 2)]);
    return linear(reshape(transpose(mixed, 1, 0, 2), -1, WIDTH), `${layer}.output.dense`);
  }

  function block(x: string, layer: string): string {
    const addScaled = (to: string, change: string, scale: string) =>
      add(to, graph.apply('Mul', [change, weight(`${layer}.${scale}.lambda1`)]));
    const attended = addScaled(
      x,
      attention(normalise(x, `${layer}.norm1`), `${layer}.attention`),
      'layer_scale1',
    );
    const hidden = graph.apply('Gelu', [linear(normalise(attended, `${layer}.norm2`), `${layer}.mlp.fc1`)]);
    return addScaled(attended, linear(hidden, `${layer}.mlp.fc2`), 'layer_scale2');
  }

  const states = [tokens(graph.input('pixels', [1, 3, side, side]))];
  for (const index of range(BLOCKS)) states.push(block(states[index], `encoder.layer.${index}`));
  const last = states.slice(-depth).map((state) => normalise(state, 'layernorm'));
  return graph.encode(rows(graph.apply('Mean', last), 1, 1 + grid ** 2));
}
