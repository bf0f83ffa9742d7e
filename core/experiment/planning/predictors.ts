import { blockOf, type BlockName } from '../../data/blocks';
import { columnNamed, featureColumns, namesCases, type Column, type Dataset } from '../../data/dataset';
import { namesOfTimes } from '../../data/follow-up';
import { isSurroundings, SURROUNDINGS_COLUMN } from '../../data/surroundings';
import { InputError } from '../../errors';
import { parseCondition } from '../../resampling/test-set';
import type { Spec } from './spec';

/** The columns that say where a case is tested, or how long it was followed. They are never predictors. */
function designColumns(dataset: Dataset, spec: Spec): Column[] {
  const { testWhere, leaveOut } = spec;
  return [
    ...namedColumns(dataset, namesOfTimes(spec)),
    ...(testWhere === null ? [] : [parseCondition(dataset, testWhere).column]),
    ...(leaveOut === null ? [] : [columnNamed(dataset, leaveOut)]),
  ];
}

const FAMILIES: Record<Exclude<Spec['family'], 'all'>, readonly BlockName[]> = {
  clinical: ['clinical'],
  image: ['measures', 'network'],
  named: ['clinical', 'measures'],
  network: ['network'],
};

/** The dataset with these columns as its features, and no others. */
export function withPredictors(dataset: Dataset, predictors: readonly Column[]): Dataset {
  const chosen = new Set(predictors.map(({ name }) => name));
  const misfit = predictors.find(({ role }) => namesCases(role));
  if (misfit)
    throw new InputError(`"${misfit.name}" is the ${misfit.role} column, so it cannot be a predictor.`);
  if (predictors.some(isSurroundings))
    throw new InputError(
      `"${SURROUNDINGS_COLUMN}" is only for the shortcut check, so it cannot be a predictor.`,
    );
  const columns = dataset.columns.map((column): Column => {
    if (chosen.has(column.name)) return { ...column, role: 'feature' };
    return column.role === 'feature' ? { ...column, role: 'metadata' } : column;
  });
  return { ...dataset, columns };
}

export const namedColumns = (dataset: Dataset, names: readonly string[]) =>
  names.map((name) => columnNamed(dataset, name));

/** The dataset as one experiment sees it. */
export function experimentView(dataset: Dataset, spec: Spec): Dataset {
  const design = designColumns(dataset, spec);
  let predictors =
    spec.predictors.length > 0 ? namedColumns(dataset, spec.predictors) : featureColumns(dataset);
  if (spec.predictors.length === 0 && spec.family !== 'all') {
    const blocks = FAMILIES[spec.family];
    predictors = predictors.filter((column) => blocks.includes(blockOf(column)));
    if (predictors.length === 0) throw new InputError(`The table has no ${spec.family} feature.`);
  }
  const kept = namedColumns(dataset, spec.keep);
  const misfit = kept.find((column) => design.includes(column));
  if (misfit)
    throw new InputError(
      `"${misfit.name}" says where a case is tested or how long it was followed, so it cannot be a predictor.`,
    );
  return withPredictors(dataset, [...predictors.filter((column) => !design.includes(column)), ...kept]);
}

/** Refuses a baseline that cannot be fitted, before any long work. */
export function checkBaseline(dataset: Dataset, spec: Spec, classes: number): void {
  const { baseline, baselineScore } = spec;
  const named = namedColumns(dataset, [...baseline, ...(baselineScore === null ? [] : [baselineScore])]);
  const time = namedColumns(dataset, namesOfTimes(spec)).find((column) => named.includes(column));
  if (time) throw new InputError(`"${time.name}" is follow-up time, so it cannot be in the baseline.`);
  withPredictors(dataset, namedColumns(dataset, baseline));
  if (baselineScore === null) return;
  if (baseline.length > 0)
    throw new InputError('The baseline is either some columns or an existing score, not both.');
  if (classes !== 2) throw new InputError('An existing score can be the baseline only with two classes.');
  const column = columnNamed(dataset, baselineScore);
  if (column.type !== 'numeric')
    throw new InputError(`The existing score "${column.name}" must hold numbers.`);
}
