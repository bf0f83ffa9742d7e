export { completeKernel, kernelRow, loadColumn, nearest, openKernel, queryKernel } from './gram';
export { resetMachine, solve } from './smo';

export function heapBase(): usize {
  return __heap_base;
}
