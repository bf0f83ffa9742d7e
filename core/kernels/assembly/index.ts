export { completeKernel, kernelRow, loadColumn, nearest, openKernel, queryKernel } from './gram';
export { hiddenDeltas, layerOutputs, layerSlopes, outputDeltas } from './layers';
export { addDifferences, manhattanRow } from './manhattan';
export { resetMachine, solve } from './smo';

export function heapBase(): usize {
  return __heap_base;
}
