// What the folds and the final model say of each feature.
import { asListed, predictorFinder, standsAlone } from '../../data/blocks';
import { columnNamed } from '../../data/dataset';
import { distributionByClass } from '../../evaluation/distributions';
import {
  chanceOfBeingChosen,
  nogueiraIndex,
  selectionShares,
  sharedTraining,
} from '../../evaluation/stability';
import { namesOf } from '../../formats/raw-table';
import { combineImportance } from '../fitting/importance';
import type { SplitResult } from '../fitting/task-result';
import { modelPredictors } from '../model/trained-model';
import { developmentTruth, type Run } from '../planning/plan';
import type { ExperimentResult } from './result';

const MOST_DISTRIBUTIONS = 12;

export function describeFeatures(
  { dataset, spec, plan }: Run,
  folds: readonly SplitResult[],
  final: NonNullable<SplitResult['final']>,
  cases: number,
): ExperimentResult['features'] {
  const predictorNamed = predictorFinder(dataset.columns);
  const subsets = folds.map(({ training }) => namesOf(asListed(training.selected.map(predictorNamed))));
  const shares = selectionShares(subsets);
  const usable = final.facts.length;
  const kept = subsets.map(({ length }) => Math.min(1, length / usable));
  // Where all was kept, there was no choice to agree on.
  const selects =
    final.ranking.filter(({ selected }) => selected).length < usable &&
    folds.filter((fold) => fold.training.selected.length < fold.usable).length > folds.length / 2 &&
    kept.some((share) => share < 1);
  const truth = developmentTruth(plan);
  return {
    ranking: final.ranking.map((entry) => ({ ...entry, foldShare: shares.get(entry.feature) ?? 0 })),
    importance: combineImportance(
      folds.map(({ losses }) => losses),
      final.facts,
      plan.folds,
      cases,
    ),
    chosenByChance: selects
      ? chanceOfBeingChosen(kept, spec.labelledFraction * sharedTraining(plan.folds, plan.repeats))
      : null,
    stability: selects ? nogueiraIndex(subsets, usable) : null,
    distributions: modelPredictors(final.model)
      .filter(standsAlone)
      .slice(0, MOST_DISTRIBUTIONS)
      .map(({ name }) => distributionByClass(columnNamed(dataset, name), truth, plan.outcome.classes.length)),
    pareto: final.pareto,
  };
}
