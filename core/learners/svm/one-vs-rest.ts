import type { Problem } from '../../data/problem';
import type { Table } from '../../data/table';
import { KernelMatrix, type KernelOptions } from '../../kernels/kernel-matrix';
import { countCodes, mean, range } from '../../numbers';
import type { ClassWeight } from '../learner';
import { decisionCount, twoClassScores } from '../scores';

/** Up to this share of support vectors, working out their rows alone is quicker than the whole kernel matrix. */
const FEW_VECTORS = 0.25;

/** Makes SVMs for one fit each, on like problems. How many support vectors one had says how to make the next. */
export function singleFits(classes: number) {
  let isLazy = false;
  return (x: Table, gamma: number, fit: Parameters<OneVsRest['fit']>, columns?: readonly number[]) => {
    const svm = new OneVsRest(x, classes, gamma, { columns, isLazy });
    svm.fit(...fit);
    let vectors = 0;
    for (const { coefficients } of svm.kernel.machines)
      for (let row = 0; row < x.rows; row++) vectors += +(coefficients[row] !== 0);
    isLazy = vectors < FEW_VECTORS * x.rows;
    return svm;
  };
}

/** SVMs for any number of classes over one kernel matrix. After a fit, every row has scores. */
export class OneVsRest {
  readonly kernel: KernelMatrix;
  /** False once any fit has reached the iteration cap. */
  converged = true;
  private readonly costs: Float32Array;
  /** 0 for a row without a label, then each class's cost. */
  private readonly classCosts: Float32Array;
  private weights?: Float64Array;

  constructor(
    readonly x: Table,
    readonly classes: number,
    gamma: number,
    readonly options: Pick<KernelOptions, 'columns' | 'isLazy'> = {},
  ) {
    this.kernel = new KernelMatrix(x, { ...options, gamma, machines: decisionCount(classes) });
    this.costs = new Float32Array(x.rows);
    this.classCosts = new Float32Array(classes + 1);
  }

  /** Each weight is set against the mean of its class, and so leaves the balance of the classes alone. */
  weightedAs({ y, weights }: Pick<Problem, 'y' | 'weights'>): this {
    if (!weights) return this;
    const usual = range(this.classes).map((label) => mean(weights.filter((_, row) => y[row] === label)));
    this.weights = weights.map((weight, row) => weight / usual[y[row]]);
    return this;
  }

  /** Forgets every fit, and keeps the kernel. */
  afresh(): this {
    for (const machine of this.kernel.machines) machine.reset();
    this.converged = true;
    return this;
  }

  /** Trains on the rows whose label is not negative. Balanced weights are cases / (classes × cases of the class). */
  fit(labels: Int32Array, cost: number, classWeight: ClassWeight): void {
    const counts = countCodes(labels, this.classes);
    // Plain loops: this runs for every fold of every candidate.
    let [cases, present] = [0, 0];
    for (const count of counts) {
      cases += count;
      if (count > 0) present++;
    }
    const { costs, classCosts } = this;
    for (let label = 0; label < this.classes; label++)
      classCosts[label + 1] = classWeight === 'balanced' ? (cost * (cases / present)) / counts[label] : cost;
    for (let row = 0; row < labels.length; row++)
      costs[row] = classCosts[(labels[row] + 1) * +(labels[row] >= 0)];
    this.fitWithCosts(labels, costs);
  }

  /** Each fit starts from the one before, which changes only its speed. */
  fitWithCosts(labels: Int32Array, given: Float32Array): void {
    const { weights } = this;
    const costs = weights ? given.map((cost, row) => cost * (weights[row] ?? 1)) : given;
    this.kernel.machines.forEach((machine, m) => {
      if (!machine.solve(labels, this.classes === 2 ? 1 : m, costs)) this.converged = false;
    });
  }

  scores(row: number): number[] {
    const { machines } = this.kernel;
    if (machines.length === 1) return twoClassScores(machines[0].decisions[row]);
    return machines.map(({ decisions }) => decisions[row]);
  }

  predict(row: number): number {
    const { machines } = this.kernel;
    if (machines.length === 1) return +(machines[0].decisions[row] > 0);
    let best = 0;
    for (let m = 1; m < machines.length; m++) {
      if (machines[m].decisions[row] > machines[best].decisions[row]) best = m;
    }
    return best;
  }
}
