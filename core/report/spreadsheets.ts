import { rowNumber, type Dataset } from '../data/dataset';
import { predictionAt, predictionsOf, wasCensored, type Prediction } from '../evaluation/predictions';
import {
  asScored,
  comparatorsIn,
  MODEL,
  partsIn,
  predictionsIn,
  type ExperimentResult,
} from '../experiment/results/result';
import type { Cell } from '../formats/csv';
import { groupBy } from '../group-by';
import type { AppliedPrediction } from '../models/application';
import { namesIn } from '../models/apply';
import { range } from '../numbers';
import { RESEARCH_USE_NOTICE } from '../product';

/** A prediction as it is exported, of a run or of an applied model. */
type Exported = Omit<
  AppliedPrediction,
  'truth' | 'ofPatient' | 'drivers' | 'unusual' | 'unusualReason' | 'seenInTraining'
> &
  Partial<Omit<AppliedPrediction, 'ofPatient'>> & {
    /** Its resampling unit, and its fold in the first repeat. */
    readonly group?: number;
    readonly fold?: number;
    /** False for a label outside the fair sample, which the figures leave out. */
    readonly scored?: boolean;
    readonly inTestSet?: boolean;
    /** Only of an event by a time: what it counts for in the figures. */
    readonly weight?: number;
    /** The verdict on its patient, where they are judged as a whole. */
    readonly ofPatient?: Pick<AppliedPrediction, 'predicted' | 'scores' | 'probabilities'>;
    readonly rivalScores?: Record<string, number[]>;
    /** What each repeat's one model made of it. The figures are computed from these, and the scores above are their means. */
    readonly repeats?: readonly (Pick<Prediction, 'scores' | 'probabilities'> &
      Pick<Exported, 'fold' | 'rivalScores'>)[];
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

function repeatsByRow(result: ExperimentResult): Map<number, NonNullable<Exported['repeats']>> {
  const { design, crossValidation } = result;
  const rivals = comparatorsIn(crossValidation, 'rival', 'ablation').map(({ key }) => ({
    key,
    parts: partsIn(result, 'fold', key),
  }));
  const entries = (design.withinFolds ? partsIn(result, 'fold') : []).flatMap((part, split) =>
    predictionsOf(part, null).map(({ row, scores, probabilities }, place) => ({
      row,
      repeat: {
        fold: (split % design.folds) + 1,
        scores,
        probabilities,
        rivalScores: Object.fromEntries(
          rivals.map(({ key, parts }) => [key, predictionAt(parts[split], place, null).scores]),
        ),
      },
    })),
  );
  return new Map(
    [...groupBy(entries, ({ row }) => row)].map(([row, own]) => [row, own.map(({ repeat }) => repeat)]),
  );
}

/** A run's held-out predictions, those for its test set and its suggestions together, in row order. */
export function runPredictions(result: ExperimentResult, table: Pick<Dataset, 'columns'>): Exported[] {
  const { classes, positive, predictions, reference } = result;
  const foldOf = new Map<number, number>();
  for (const { kind, pipeline, split, rows } of predictions.toReversed())
    if (kind === 'fold' && pipeline === MODEL) for (const row of rows) foldOf.set(row, split + 1);

  const repeats = repeatsByRow(result);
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
    const verdicts = result.patientPredictions && predictionsIn(asScored(result), kind);
    const ofPatient = new Map(
      (verdicts ? predictionsOf(verdicts, positive) : []).map(({ row, predicted, scores, probabilities }) => [
        reference.patients[row],
        { predicted: classes[predicted], scores, probabilities },
      ]),
    );
    const rows = own.map(({ row }) => row);
    const [ids, groups] = [namesIn(table, 'id', rows), namesIn(table, 'group', rows)];
    return own.map((one, at): Exported => {
      const { row } = one;
      const named = {
        ...one,
        id: ids?.[at],
        groupName: groups?.[at],
        predicted: classes[one.predicted],
        ofPatient: ofPatient.get(reference.patients[row]),
      };
      if (reference.truth[row] < 0 && !wasCensored(reference, row)) return named;
      const rivalScores = Object.fromEntries(
        rivals.flatMap(({ key, byRow }) => (byRow.has(row) ? [[key, byRow.get(row) ?? []]] : [])),
      );
      const place =
        kind === 'fold'
          ? { fold: foldOf.get(row), scored: reference.weights[row] > 0, repeats: repeats.get(row) }
          : { inTestSet: true };
      return {
        ...named,
        truth: classes[reference.truth[row]],
        ...(result.model.eventByTime && { weight: reference.weights[row] }),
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
  const rivals = [...new Set(predictions.flatMap(({ rivalScores }) => Object.keys(rivalScores ?? {})))];
  // These two had their places before the others.
  const inOrder = [...new Set(['logistic', 'baseline', ...rivals])];
  const ofRepeat = (at: number): Field<Exported>[] =>
    [
      ['fold', ({ repeats }) => repeats?.[at].fold] satisfies Field<Exported>,
      ...classes.flatMap((name, c): Field<Exported>[] => [
        [`score_${name}`, ({ repeats }) => repeats?.[at].scores[c]],
        [`probability_${name}`, ({ repeats }) => repeats?.[at].probabilities?.[c]],
        ...rivals.map((rival): Field<Exported> => [
          `${rival}_score_${name}`,
          ({ repeats }) => repeats?.[at].rivalScores?.[rival]?.[c],
        ]),
      ]),
    ].map(([heading, cell]) => [`repeat${at + 1}_${heading}`, cell]);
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
    ...range(predictions.find(({ repeats }) => repeats)?.repeats?.length ?? 0).flatMap(ofRepeat),
    ['censoring_weight', ({ weight }) => weight],
    ['patient_predicted', ({ ofPatient }) => ofPatient?.predicted],
    ...classes.flatMap((name, c): Field<Exported>[] => [
      [`patient_score_${name}`, ({ ofPatient }) => ofPatient?.scores[c]],
      [`patient_probability_${name}`, ({ ofPatient }) => ofPatient?.probabilities?.[c]],
    ]),
  ]);
}
