// Cases that together stand for a collection. It goes by which cases have a label, and never by their classes.
import { rowsWhere, UNLABELLED } from '../data/dataset';
import type { Problem } from '../data/problem';
import { columnVariances } from '../data/table';
import { prepare, type TrainingCases } from '../data/training-cases';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { scaleGamma } from '../learners/svm/params';
import { argMax, mean, range } from '../numbers';
import { createRandom, shuffled } from '../random';
import { sampleSize } from './queue-model';

const MOST_CASES = 2000;
/** The multiple of γ = scale at which a case stands for its neighbourhood and little more. */
const NARROWING = 2.5;

/** How well the cases taken so far stand for a sample. Its first `open` rows can still be taken. */
class Coverage {
  private readonly kernel: KernelMatrix;
  private readonly groups: Int32Array;
  private readonly density: number[];
  /** Each row's likeness to the nearest case taken, and to all of them together. */
  private readonly nearest: Float32Array;
  private readonly crowding: Float64Array;
  /** No less than what each open row would add to `nearest`, or −∞ once it is taken. */
  private readonly gains: number[];
  taken = 0;

  constructor({ x, groups }: Problem, open: number) {
    this.kernel = new KernelMatrix(x, { gamma: NARROWING * scaleGamma(columnVariances(x)) });
    this.groups = groups;
    this.density = range(open).map((row) => mean(this.kernel.row(row)));
    this.nearest = new Float32Array(x.rows);
    this.crowding = new Float64Array(x.rows);
    this.gains = range(open).map(() => Infinity);
    for (let row = open; row < x.rows; row++) this.take(row);
  }

  take(row: number): void {
    this.kernel.row(row).forEach((likeness, other) => {
      this.nearest[other] = Math.max(this.nearest[other], likeness);
      // A run can test a class only if two patients have it, so a label counts double against its own patient.
      this.crowding[other] += likeness * (this.groups[other] === this.groups[row] ? 2 : 1);
    });
    if (row < this.gains.length) this.gains[row] = -Infinity;
    this.taken++;
  }

  /** Greedy coverage (Bae, Noh and Sutherland 2024). A gain can only fall, so only the leader's is worked out again. */
  mostCentral(): number {
    for (;;) {
      const leader = argMax(this.gains);
      const likeness = this.kernel.row(leader);
      let gain = 0;
      for (let row = 0; row < likeness.length; row++) gain += Math.max(0, likeness[row] - this.nearest[row]);
      if (gain >= this.gains[leader]) return leader;
      this.gains[leader] = gain;
    }
  }

  /** Kernel herding (Chen, Welling and Smola 2010): where cases are many and labels are few. */
  mostNeglected(): number {
    const neglect = (row: number) => this.density[row] - this.crowding[row] / (this.taken + 1);
    return argMax(this.gains.map((gain, row) => (gain < 0 ? -Infinity : neglect(row))));
  }
}

/** Up to `count` unlabelled rows, and at most 2,000. A `passed` case counts as labelled, or its twin would come next. */
export function typicalRows(
  dataset: TrainingCases,
  count: number,
  seed: number,
  passed: readonly number[] = [],
): number[] {
  const done = new Set([...rowsWhere(dataset, (label) => label >= 0), ...passed]);
  // One order of all rows, so that the sample hardly changes as labels come in.
  const order = shuffled(range(dataset.rows), createRandom(seed, 'typical'));
  const size = sampleSize(dataset, MOST_CASES);
  const waiting = order.filter((row) => dataset.labels[row] === UNLABELLED && !done.has(row)).slice(0, size);
  if (waiting.length < 2) return waiting;
  const unlabelled = [...waiting, ...order.filter((row) => done.has(row)).slice(0, size)];
  const { problem } = prepare(dataset, { labelled: [], y: [], unlabelled, classes: 0 }, 'tempered');
  const coverage = new Coverage(problem, waiting.length);
  return range(Math.min(count, waiting.length)).map(() => {
    // Coverage alone gives a large, tight class a single label. Herding alone is slow to reach a small one.
    const pick = coverage.taken % 2 === 0 ? coverage.mostCentral() : coverage.mostNeglected();
    coverage.take(pick);
    return waiting[pick];
  });
}
