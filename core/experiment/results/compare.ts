import { asListed } from '../../data/blocks';
import { overlapFactor, type Estimate } from '../../evaluation/intervals';
import { aucGain } from '../../evaluation/paired-test';
import { positiveName } from '../../evaluation/performance';
import type { ScoredCase } from '../../evaluation/predictions';
import { range } from '../../numbers';
import { pickFields } from '../../pick';
import { modelPredictors } from '../model/trained-model';
import { heldOutCases, type Assessment, type ExperimentResult } from './result';

/** One of several runs that are set side by side. */
export interface ComparedRun
  extends
    Pick<Assessment, 'cases' | 'metrics' | 'curves'>,
    Pick<ExperimentResult, 'spec' | 'dataHash' | 'cautions'> {
  readonly test: Pick<Assessment, 'cases' | 'metrics' | 'curves'> | null;
  readonly positive: string | null;
  /** The final model's predictors, as they are listed. */
  readonly predictors: readonly string[];
  /** Against each earlier run. `aucGain` is null unless they scored the same cases and labels, in the same way. A shared test set comes first. */
  readonly pairs: readonly { aucGain: Estimate | null; onTest: boolean; sharedFeatures: number }[];
}

/** Two runs are paired only if they saw the same data, or came from the same dataset as `datasetIds` tells. */
export function compareResults(
  results: readonly ExperimentResult[],
  datasetIds: readonly number[] = [],
): ComparedRun[] {
  const scored = results.map((result) => ({
    fold: heldOutCases(result),
    final: heldOutCases(result, 'final'),
  }));
  const labelsOf = (cases: readonly ScoredCase[]) =>
    [...new Set(cases.map(({ row, truth }) => `${row} ${truth}`))].sort().join();
  function pair(first: number, second: number) {
    const [earlier, later] = [results[first], results[second]];
    const arePaired = (kind: 'fold' | 'final') =>
      (earlier.dataHash === later.dataHash ||
        (first in datasetIds && datasetIds[first] === datasetIds[second])) &&
      earlier.classes.join() === later.classes.join() &&
      (kind === 'final' || earlier.design.withinFolds === later.design.withinFolds) &&
      labelsOf(scored[first][kind]) === labelsOf(scored[second][kind]);
    const onTest = earlier.test !== null && arePaired('final');
    const kind = onTest ? 'final' : 'fold';
    const overlap = onTest ? 1 : overlapFactor(Math.min(earlier.design.folds, later.design.folds));
    const chosen = [...earlier.final.selected, ...later.final.selected];
    return {
      aucGain: arePaired(kind)
        ? aucGain(scored[second][kind], scored[first][kind], later.positive, overlap)
        : null,
      onTest,
      sharedFeatures: chosen.length / new Set(chosen).size - 1,
    };
  }
  return results.map((result, second) => {
    const {
      spec,
      dataHash,
      cautions,
      test,
      crossValidation: { cases, metrics, curves },
    } = result;
    const predictors = asListed(modelPredictors(result.model)).map(({ name }) => name);
    const pairs = range(second).map((first) => pair(first, second));
    return {
      spec,
      dataHash,
      cautions,
      cases,
      metrics,
      curves,
      test: test && pickFields(test, ['cases', 'metrics', 'curves']),
      positive: positiveName(result),
      predictors,
      pairs,
    };
  });
}
