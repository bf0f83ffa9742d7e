export { breed, largestKeys } from './genes';
export { completeKernel, kernelRow, loadColumn, nearest, openKernel, queryKernel } from './gram';
export { hiddenDeltas, layerOutputs, layerSlopes, outputDeltas } from './layers';
export { addDifferences, manhattanRow } from './manhattan';
export { largestFloats, sortDoubles } from './order';
export { addPulledSquares, rampTotals } from './pairs';
export { minimiseInDoubles, minimiseInFloats, openRidge } from './ridge';
export { openShrinking } from './shrinking';
export { solve } from './smo';
export { resetMachine } from './state';

export function heapBase(): usize {
  return __heap_base;
}
