// Forward selection of steps for a ridge logistic regression. A step adds to the log odds where a column reaches a value.
import { Matrix, solve } from 'ml-matrix';
import { columnsOfFeatures, featureCount, type Problem } from '../../data/problem';
import { tableColumn } from '../../data/table';
import { FEWEST_PATIENTS, MOST_CARD_ITEMS } from '../../limits';
import { dot, range, sum } from '../../numbers';

/** So a number has at most four bands. A category's steps are its levels that differ from the commonest. */
const MOST_STEPS = { number: 3, category: 5 };
const PENALTY = 2;
/** The χ² that a step must gain: to open an item, to go on in its direction, and to turn against it. */
const HURDLES = { item: 3, onward: 0.25, turn: 5 };
const NEWTON_STEPS = 2;

export interface Step {
  readonly feature: number;
  readonly column: number;
  /** It counts where the column is this whole number or more. */
  readonly from: number;
  readonly rises: boolean;
  /** The χ² of its score test, when it was taken. */
  readonly gain: number;
}

/** Each labelled case's slope and curvature of the log likelihood. */
interface Residuals {
  readonly slopes: Float64Array;
  readonly curvatures: Float64Array;
}

function residualsOf({ y, weights }: Problem, logOdds: Float64Array): Residuals {
  const risks = logOdds.map((own) => 1 / (1 + Math.exp(-own)));
  return {
    slopes: risks.map((risk, i) => (weights?.[i] ?? 1) * (y[i] - risk)),
    curvatures: risks.map((risk, i) => (weights?.[i] ?? 1) * risk * (1 - risk)),
  };
}

/** Every way to split one of a column's present bands in two. */
function splitsOf(problem: Problem, feature: number, column: number, taken: Step[], now: Residuals): Step[] {
  const values = tableColumn(problem.x, column);
  // Sums over the cases below each whole number.
  const [cases, slopes, curvatures] = range(3).map(() => new Float64Array(32));
  let end = 0;
  for (let i = 0; i < problem.y.length; i++) {
    const above = Math.floor(values[i]) + 1;
    end = Math.max(end, above);
    cases[above]++;
    slopes[above] += now.slopes[i];
    curvatures[above] += now.curvatures[i];
  }
  for (const sums of [cases, slopes, curvatures]) for (let at = 1; at <= end; at++) sums[at] += sums[at - 1];
  const fewest = Math.max(1, Math.min(FEWEST_PATIENTS, problem.y.length / 4));
  const edges = [0, ...taken.flatMap((step) => (step.column === column ? step.from : [])), end];
  edges.sort((a, b) => a - b);
  const splits: Step[] = [];
  for (let from = 1, band = 0; from < end; from++) {
    if (from === edges[band + 1]) band++;
    const [low, high] = [edges[band], edges[band + 1]];
    if (Math.min(cases[from] - cases[low], cases[high] - cases[from]) < fewest) continue;
    const [under, over] = [curvatures[from] - curvatures[low], curvatures[high] - curvatures[from]];
    const slope =
      ((slopes[high] - slopes[from]) * under - (slopes[from] - slopes[low]) * over) / (under + over);
    const gain = slope ** 2 / ((under * over) / (under + over) + PENALTY);
    if (gain >= 0) splits.push({ feature, column, from, gain, rises: slope > 0 });
  }
  return splits;
}

/** A feature's best next step, if any clears its hurdle. An item's first is for the caller to judge. */
function nextStep(problem: Problem, feature: number, steps: readonly Step[], now: Residuals): Step[] {
  const taken = steps.filter((step) => step.feature === feature);
  const columns = columnsOfFeatures(problem, [feature]);
  const isNumber = columns.length === 1;
  if (taken.length >= MOST_STEPS[isNumber ? 'number' : 'category']) return [];
  const hurdle = ({ rises }: Step) =>
    !isNumber ? HURDLES.item : rises === taken[0].rises ? HURDLES.onward : HURDLES.turn;
  return columns
    .slice(isNumber ? 0 : 1)
    .flatMap((column) => splitsOf(problem, feature, column, taken, now))
    .filter((step) => taken.length === 0 || step.gain >= hurdle(step))
    .sort((a, b) => b.gain - a.gain)
    .slice(0, 1);
}

/** One Newton step on `weights`, in place. The first term is the intercept, which is free. */
function improve(terms: readonly Float64Array[], weights: number[], { slopes, curvatures }: Residuals): void {
  const hessian = Matrix.diag(terms.map((_, a) => (a === 0 ? 1e-6 : PENALTY)));
  terms.forEach((term, a) => {
    const weighted = term.map((value, i) => value * curvatures[i]);
    for (let b = 0; b <= a; b++) {
      const entry = hessian.get(a, b) + dot(weighted, terms[b]);
      hessian.set(a, b, entry).set(b, a, entry);
    }
  });
  const gradient = terms.map((term, a) => dot(term, slopes) - (a === 0 ? 0 : PENALTY * weights[a]));
  const change = solve(hessian, Matrix.columnVector(gradient)).to1DArray();
  // A rare band that is nearly pure would make a full step overshoot.
  const length = Math.min(1, 2 / Math.max(...change.map(Math.abs)));
  change.forEach((own, a) => (weights[a] += length * own));
}

/** The log odds of the second class among the labelled cases. */
export function priorLogOdds({ y, weights }: Problem): number {
  const [first, second] = [0, 1].map((label) =>
    sum(Array.from(y, (own, i) => (own === label ? (weights?.[i] ?? 1) : 0))),
  );
  return Math.log((second + 0.5) / (first + 0.5));
}

/**
 * Takes steps, the most gainful first, until none clears its hurdle. The `kept` features are items whatever they gain.
 * Each column must hold whole numbers under 31, or a category's share.
 */
export function growSteps(problem: Problem, kept: readonly number[], size: number | 'auto') {
  const cases = problem.y.length;
  const [least, most] = size === 'auto' ? [1, MOST_CARD_ITEMS] : [size, Math.min(size, MOST_CARD_ITEMS)];
  const [steps, items]: [Step[], Set<number>] = [[], new Set(kept)];
  const [terms, weights] = [[new Float64Array(cases).fill(1)], [priorLogOdds(problem)]];
  function residuals(): Residuals {
    const logOdds = new Float64Array(cases);
    terms.forEach((term, a) => {
      for (let i = 0; i < cases; i++) logOdds[i] += weights[a] * term[i];
    });
    return residualsOf(problem, logOdds);
  }
  const candidates = (now = residuals()) =>
    (items.size < most ? range(featureCount(problem)) : [...items])
      .flatMap((feature) => nextStep(problem, feature, steps, now))
      .sort((a, b) => b.gain - a.gain);
  const isWorthIt = ({ feature, gain }: Step) =>
    items.has(feature) || items.size < least || gain >= HURDLES.item;

  const alone = candidates();
  for (let step = alone.find(isWorthIt); step; step = candidates().find(isWorthIt)) {
    const { feature, column, from } = step;
    steps.push(step);
    items.add(feature);
    const values = tableColumn(problem.x, column).subarray(0, cases);
    terms.push(Float64Array.from(values, (value) => Number(value >= from)));
    weights.push(0);
    for (let round = 0; round < NEWTON_STEPS; round++) improve(terms, weights, residuals());
  }
  return {
    steps: steps.map((step, at) => ({ ...step, weight: weights[at + 1] })),
    /** The features in the order in which they came in, and the others by what each gains alone. */
    items: [...new Set([...steps.map(({ feature }) => feature), ...kept])],
    ranking: alone.map(({ feature }) => feature),
  };
}
