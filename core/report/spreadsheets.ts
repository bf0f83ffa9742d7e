import { rowNumber, type Dataset } from '../data/dataset';
import { predictionsOf } from '../evaluation/predictions';
import { comparatorsIn, MODEL, predictionsIn, type ExperimentResult } from '../experiment/results/result';
import type { Cell } from '../formats/csv';
import type { AppliedPrediction } from '../models/application';
import { namesIn } from '../models/apply';
import { RESEARCH_USE_NOTICE } from '../product';

/** A prediction as it is exported, of a run or of an applied model. */
type Exported = Omit<
  AppliedPrediction,
  'truth' | 'drivers' | 'unusual' | 'unusualReason' | 'seenInTraining'
> &
  Partial<AppliedPrediction> & {
    /** Its resampling unit, and its fold in the first repeat. */
    readonly group?: number;
    readonly fold?: number;
    /** False for a label outside the fair sample, which the figures leave out. */
    readonly scored?: boolean;
    readonly inTestSet?: boolean;
    readonly rivalScores?: Record<string, number[]>;
  };

type Field<Item> = readonly [heading: string, cell: (item: Item, index: number) => Cell | undefined];

const yesOrNo = (value?: boolean | null) => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : null);

/** A header and a row for each item, without the columns that would be empty. */
function rowsOf<Item>(items: readonly Item[], fields: readonly Field<Item>[]): Cell[][] {
  const filled = fields.filter(([, cell]) => items.some((item, i) => (cell(item, i) ?? null) !== null));
  return [
    filled.map(([heading]) => heading),
    ...items.map((item, i) => filled.map(([, cell]) => cell(item, i) ?? null)),
  ];
}

export function rankingRows({ features }: Pick<ExperimentResult, 'features'>): Cell[][] {
  return rowsOf(features.ranking, [
    ['rank', (_, index) => index + 1],
    ['feature', ({ feature }) => feature],
    ['score', ({ score }) => score],
    ['selected', ({ selected }) => yesOrNo(selected)],
    ['share_of_folds', ({ foldShare }) => foldShare],
    ['name', ({ info }) => info?.title],
    ['family', ({ info }) => info?.family],
    ['meaning', ({ info }) => info?.meaning],
  ]);
}

/** A run's held-out predictions, those for its test set and its suggestions together, in row order. */
export function runPredictions(result: ExperimentResult, table: Pick<Dataset, 'columns'>): Exported[] {
  const { classes, positive, predictions, reference } = result;
  const foldOf = new Map<number, number>();
  for (const { kind, pipeline, split, rows } of predictions.toReversed())
    if (kind === 'fold' && pipeline === MODEL) for (const row of rows) foldOf.set(row, split + 1);

  const ofKind = (kind: 'fold' | 'final') => {
    const listFor = (pipeline?: string) => {
      const scored = predictionsIn(result, kind, pipeline);
      return scored ? predictionsOf(scored, positive) : [];
    };
    const rivals = comparatorsIn(result.crossValidation, 'rival', 'ablation').map(({ key }) => ({
      key,
      byRow: new Map(listFor(key).map(({ row, scores }) => [row, scores])),
    }));
    const own = listFor();
    const rows = own.map(({ row }) => row);
    const [ids, groups] = [namesIn(table, 'id', rows), namesIn(table, 'group', rows)];
    return own.map((one, at): Exported => {
      const { row } = one;
      const named = { ...one, id: ids?.[at], groupName: groups?.[at], predicted: classes[one.predicted] };
      if (reference.truth[row] < 0) return named;
      const rivalScores = Object.fromEntries(
        rivals.flatMap(({ key, byRow }) => (byRow.has(row) ? [[key, byRow.get(row) ?? []]] : [])),
      );
      const place =
        kind === 'fold' ? { fold: foldOf.get(row), scored: reference.weights[row] > 0 } : { inTestSet: true };
      return {
        ...named,
        truth: classes[reference.truth[row]],
        group: reference.units[row],
        rivalScores,
        ...place,
      };
    });
  };
  return [...ofKind('fold'), ...ofKind('final')].sort((a, b) => a.row - b.row);
}

/** Of a run or an applied model. The notice is a column, so that it survives sorting and filtering. */
export function predictionRows(predictions: readonly Exported[], classes: readonly string[]): Cell[][] {
  const rivals = Object.keys(predictions.find(({ rivalScores }) => rivalScores)?.rivalScores ?? {});
  // These two had their places before the others.
  const inOrder = [...new Set(['logistic', 'baseline', ...rivals])];
  return rowsOf(predictions, [
    ['row', ({ row }) => rowNumber(row)],
    ['id', ({ id }) => id],
    ['predicted', ({ predicted }) => predicted],
    ['truth', ({ truth }) => truth],
    ['held_out_in_fold', ({ fold }) => fold],
    ['score', ({ score }) => score],
    ['margin', ({ margin }) => margin],
    ['confidence', ({ confidence }) => confidence],
    ...classes.map((name, c): Field<Exported> => [`probability_${name}`, (one) => one.probabilities?.[c]]),
    ['reaches_sensitivity_threshold', ({ reachesThreshold }) => yesOrNo(reachesThreshold)],
    ['driven_by', ({ drivers }) => drivers?.map(({ feature }) => feature).join('; ')],
    ['unlike_training_data', ({ unusual, unusualReason }) => unusualReason ?? yesOrNo(unusual)],
    ['notice', () => RESEARCH_USE_NOTICE],
    // The rest of what the figures are computed from. Added columns go last, as scripts may count from the left.
    ...classes.map((name, c): Field<Exported> => [`score_${name}`, ({ scores }) => scores[c]]),
    ['group', ({ groupName }) => groupName],
    ['resampling_unit', ({ group }) => (group === undefined ? null : rowNumber(group))],
    ['in_cross_validated_figures', ({ scored }) => yesOrNo(scored)],
    ['in_test_set', ({ inTestSet }) => yesOrNo(inTestSet)],
    ...inOrder.flatMap((rival) =>
      classes.map((name, c): Field<Exported> => [
        `${rival}_score_${name}`,
        ({ rivalScores }) => rivalScores?.[rival]?.[c],
      ]),
    ),
    ['seen_in_training', ({ seenInTraining }) => yesOrNo(seenInTraining)],
  ]);
}
