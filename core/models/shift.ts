import { z } from 'zod';
import { cautioned, type Caution } from '../cautions';
import { asListed, standsAlone } from '../data/blocks';
import type { Dataset } from '../data/dataset';
import { levelFinder, MOST_CATEGORIES } from '../data/encoding';
import { mahalanobis, profileFeature, type FeatureProfile } from '../experiment/model/applicability';
import { modelPredictors, type TrainedModel } from '../experiment/model/trained-model';
import { descendingOrder, mean } from '../numbers';
import { counted, listed, percent } from '../wording';

/** In training SDs, beyond what so few cases would show by chance. */
const LARGE_SHIFT = 0.5;
const MUCH_MORE_MISSING = 0.2;

const side = z.object({ missing: z.number().nullable(), mean: z.number().nullable() });

export const featureShift = z.object({
  feature: z.string(),
  /** Of a categorical feature, the category that moved most. `mean` is then its share. */
  category: z.string().nullable(),
  training: side,
  here: side,
  /** The difference of the means, in training SDs; null if no case here has a value. */
  shift: z.number().nullable(),
});
export type FeatureShift = z.infer<typeof featureShift>;

/** A whole block has no mean worth reading. Its shift is the root mean square of its columns'. */
function blockShift(feature: string, members: readonly FeatureShift[]): FeatureShift {
  const [{ training, here }] = members;
  const squares = members.flatMap(({ shift }) => (shift === null ? [] : shift ** 2));
  const shift = squares.length > 0 ? Math.sqrt(mean(squares)) : null;
  return {
    feature,
    category: null,
    training: { ...training, mean: null },
    here: { ...here, mean: null },
    shift,
  };
}

/** Each of the model's features in these rows, against the training cases. */
export function featureShifts(
  model: TrainedModel,
  dataset: Dataset,
  rows: readonly number[],
): FeatureShift[] {
  const byName = new Map(dataset.columns.map((column) => [column.name, column]));
  const each = model.pipeline.encoders.map((feature, j): FeatureShift => {
    const training = model.profiles[j];
    const here = profileFeature(feature, byName.get(feature.name), rows);
    const shifts = here.parts.map(
      ({ mean }, part) => (mean - training.parts[part].mean) / (training.parts[part].sd || 1),
    );
    const [most = 0] = descendingOrder(shifts.map(Math.abs));
    const sideOf = ({ missing, parts }: FeatureProfile) => ({ missing, mean: parts.at(most)?.mean ?? null });
    return {
      feature: feature.name,
      category: feature.type === 'categorical' ? feature.levels[most].name : null,
      training: sideOf(training),
      here: sideOf(here),
      shift: shifts.at(most) ?? null,
    };
  });
  const predictors = modelPredictors(model).map((predictor, at) => ({ ...predictor, shift: each[at] }));
  return asListed(predictors).map((entry) => {
    const shifts = entry.members.map(({ shift }) => shift);
    return standsAlone(entry) ? shifts[0] : blockShift(entry.name, shifts);
  });
}

export function shiftCautions(shifts: readonly FeatureShift[], cases: number): Caution[] {
  const about = (lead: string, found: readonly FeatureShift[], detail: (one: FeatureShift) => string) =>
    cautioned(
      'shift',
      found.length > 0 && `${lead}: ${listed(found.map((one) => `"${one.feature}"${detail(one)}`))}.`,
    );
  const empty = shifts.filter(({ shift }) => shift === null);
  const gappy = shifts.filter(
    ({ shift, here, training }) =>
      shift !== null && (here.missing ?? 0) > (training.missing ?? 0) + MUCH_MORE_MISSING,
  );
  const moved = shifts.filter(({ shift }) => Math.abs(shift ?? 0) > LARGE_SHIFT + 3 / Math.sqrt(cases));
  return [
    ...about('Empty for every case, so filled in with the typical training value', empty, () => ''),
    ...about(
      'Missing far more often than in training, and filled in',
      gappy,
      ({ here }) => ` (${percent(here.missing ?? 0)})`,
    ),
    ...about(
      'Shifted from the training data, so check the units and the population',
      moved,
      ({ shift }) => ` (${shift?.toFixed(1)} SD)`,
    ),
  ];
}

/** Says why a case is unlike the training data, from its cells and their encoding; null if it is not. */
export function unusualTest({ pipeline: { encoders }, familiarity, copy }: TrainedModel) {
  // Only where the model kept every category can it tell that one is new.
  const finders = encoders.map((feature) =>
    feature.type === 'categorical' && feature.levels.length < MOST_CATEGORIES
      ? levelFinder(feature.levels)
      : null,
  );
  return (cells: (string | number | null)[], encoded: number[]): string | null => {
    const missing = cells.filter((cell) => cell === null).length;
    if (missing > cells.length / 2) return `${missing} of ${counted(cells.length, 'feature')} missing`;
    const novel = encoders.find((_, j) => cells[j] !== null && finders[j]?.(cells[j]) === -1);
    if (novel)
      return `A category of "${novel.name}" that ${copy ? 'was rare or absent in training' : 'training never saw'}`;
    return mahalanobis(familiarity, encoded) > familiarity.limit ? 'Far from the training cases' : null;
  };
}
