export { completeKernel, kernelRow, loadColumn, nearest, openKernel, queryKernel } from './gram';
export { addDifferences, manhattanRow } from './manhattan';
export { resetMachine, solve } from './smo';

export function heapBase(): usize {
  return __heap_base;
}
