// Cox's proportional hazards model, with Efron's treatment of ties, as a comparator.
import { Matrix, solve } from 'ml-matrix';
import { tableRow, type Table } from '../data/table';
import { groupBy } from '../group-by';
import { dot, range, sum } from '../numbers';
import { COMPETING, EVENT } from './survival';

const MOST_STEPS = 30;

/** Patients with one row of `x` each. */
export interface CoxCases {
  readonly x: Table;
  readonly times: readonly number[];
  readonly endings: readonly number[];
}

/** The log partial likelihood of one kind of ending, with its slopes and curvature, and the baseline hazard. */
function likelihood(
  { x, times, endings }: CoxCases,
  rows: readonly number[][],
  kind: number,
  beta: readonly number[],
) {
  const linear = rows.map((own) => dot(own, beta));
  const [gradient, atRisk] = [new Float64Array(x.cols), new Float64Array(x.cols)];
  /** What the curvature takes off for the means of the risk sets, and each patient's cumulative hazard. */
  const means: number[][] = [];
  const hazard: { time: number; step: number }[] = [];
  const exposure = new Float64Array(rows.length);
  let [value, total] = [0, 0];
  const byTime = [...groupBy(range(rows.length), (at) => times[at])].sort(([a], [b]) => b - a);
  const steps = byTime.map(([time, own]) => {
    const ended = own.filter((at) => endings[at] === kind);
    const ofEnded = new Float64Array(x.cols);
    for (const at of own) {
      total += Math.exp(linear[at]);
      rows[at].forEach((cell, j) => (atRisk[j] += cell * Math.exp(linear[at])));
    }
    for (const at of ended) rows[at].forEach((cell, j) => (ofEnded[j] += cell * Math.exp(linear[at])));
    const endedTotal = sum(ended.map((at) => Math.exp(linear[at])));
    let [step, spared] = [0, 0];
    ended.forEach((at, k) => {
      const share = k / ended.length;
      const left = total - share * endedTotal;
      const centre = Array.from(atRisk, (all, j) => (all - share * ofEnded[j]) / left);
      value += linear[at] - Math.log(left);
      rows[at].forEach((cell, j) => (gradient[j] += cell - centre[j]));
      means.push(centre);
      step += 1 / left;
      spared += share / left;
    });
    for (const at of ended) exposure[at] -= spared;
    if (step > 0) hazard.push({ time, step });
    return step;
  });
  let cumulative = 0;
  for (let place = byTime.length - 1; place >= 0; place--) {
    cumulative += steps[place];
    for (const at of byTime[place][1]) exposure[at] += cumulative;
  }
  const information = () => {
    const weighted = rows.map((own, at) =>
      own.map((cell) => cell * Math.sqrt(exposure[at] * Math.exp(linear[at]))),
    );
    return new Matrix(weighted).gram().sub(new Matrix(means).gram());
  };
  return { value, gradient, information, hazard: hazard.reverse() };
}

/** By Newton's method with step halving. It maximises the log likelihood less ½ `penalty` ‖β‖². */
export function fitCox(cases: CoxCases, kind: number, penalty: number) {
  const rows = range(cases.x.rows).map((row) => tableRow(cases.x, row));
  const at = (beta: number[]) => {
    const found = likelihood(cases, rows, kind, beta);
    return { ...found, beta, value: found.value - (penalty * dot(beta, beta)) / 2 };
  };
  let now = at(new Array<number>(cases.x.cols).fill(0));
  for (let round = 0; round < MOST_STEPS && now.hazard.length > 0; round++) {
    const { beta, value, gradient, information } = now;
    const slopes = Matrix.columnVector(beta.map((own, j) => gradient[j] - penalty * own));
    const step = solve(information().add(Matrix.eye(beta.length, beta.length, penalty)), slopes).to1DArray();
    for (let length = 1; length > 1e-6 && now.beta === beta; length /= 2) {
      const trial = at(beta.map((own, j) => own + length * step[j]));
      if (trial.value > value) now = trial;
    }
    if (now.value - value < 1e-9 * Math.abs(value)) break;
  }
  return { coefficients: now.beta, hazard: now.hazard };
}

/** For each row of `x`, the risk of the event by the horizon. A competing event has a model of its own. */
export function coxRisks(cases: CoxCases, penalty: number, horizon: number, x: Table): number[] {
  const models = [EVENT, COMPETING].map((kind) => fitCox(cases, kind, penalty));
  const steps = models
    .flatMap(({ hazard }, cause) => hazard.flatMap((one) => (one.time <= horizon ? { ...one, cause } : [])))
    .sort((a, b) => a.time - b.time);
  return range(x.rows).map((row) => {
    const ratios = models.map(({ coefficients }) => Math.exp(dot(coefficients, tableRow(x, row))));
    let [free, risk] = [1, 0];
    for (const { step, cause } of steps) {
      const lost = -free * Math.expm1(-step * ratios[cause]);
      free -= lost;
      if (cause === 0) risk += lost;
    }
    return risk;
  });
}
