// A run's errors or suggestions. There may be half a million, so they are kept as columns, and only those in view become objects.
import { predictionAt, scoresReader, type Prediction } from '@core/evaluation/predictions';
import { scoredErrors, suggestedCases, type ExperimentResult } from '@core/experiment/results/result';
import { margin, predictedClass } from '@core/learners/scores';
import { indicesWhere, listOf } from '@core/numbers';
import { orderedBy } from '@core/order';

export interface ListedCases {
  readonly rows: ArrayLike<number>;
  /** An error's true class, or the suggested one. */
  readonly classes: ArrayLike<number>;
  readonly confidences: ArrayLike<number>;
  readonly margins: ArrayLike<number>;
  at(index: number): Prediction;
}

export function listErrors(result: ExperimentResult): ListedCases {
  const all = scoredErrors(result);
  return {
    rows: all.map(({ row }) => row),
    classes: all.map(({ row }) => result.reference.truth[row]),
    confidences: all.map(({ confidence }) => confidence ?? 0),
    margins: all.map((one) => one.margin),
    at: (index) => all[index],
  };
}

export function listSuggestions(result: ExperimentResult): ListedCases {
  const { scored, places } = suggestedCases(result);
  const [rows, classes] = [0, 1].map(() => new Int32Array(places.length));
  const [confidences, margins] = [0, 1].map(() => new Float64Array(places.length));
  const scoresAt = scoresReader(scored);
  places.forEach((place, index) => {
    const scores = scoresAt(place);
    rows[index] = scored.rows[place];
    classes[index] = predictedClass(scores);
    confidences[index] = scored.risks?.[place * scored.classes + classes[index]] ?? 0;
    margins[index] = margin(scores);
  });
  return { rows, classes, confidences, margins, at: (index) => predictionAt(scored, places[index], null) };
}

/** The keys of each order, the least important first. */
export const ORDERS = {
  'Least sure first': { keys: ['margins', 'confidences'], descending: false },
  'Most sure first': { keys: ['margins', 'confidences'], descending: true },
  'As in the table': { keys: ['rows'], descending: false },
} as const;

/** The indices of the cases of one class, or of all. The page is drawn between the steps. */
export async function arranged(cases: ListedCases, only: number | null, order: keyof typeof ORDERS) {
  const { keys, descending } = ORDERS[order];
  let indices: ArrayLike<number> = indicesWhere(
    cases.rows.length,
    (at) => only === null || cases.classes[at] === only,
  );
  for (const key of keys) {
    await new Promise((drawn) => setTimeout(drawn, 20));
    indices = orderedBy(cases[key], indices, descending);
  }
  return listOf(indices);
}
