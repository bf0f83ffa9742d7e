import { cellValue, rowsWhere, type Dataset } from '../../data/dataset';
import { HEADLINE_METRICS, measure } from '../../evaluation/metrics';
import { caseCount } from '../../evaluation/predictions';
import { formatEstimate } from '../../evaluation/wording';
import { scoredUnit } from '../../experiment/model/trained-model';
import { heldOutCases, type ExperimentResult } from '../../experiment/results/result';
import { FEWEST_PATIENTS } from '../../limits';
import { counted } from '../../wording';
import { paragraph, placed, type Blocks } from '../document';
import { metricsTable } from './performance';

/** The held-out figures again, without the cases that had a value filled in. Nothing where none had. */
export function completeCaseBlocks(
  result: ExperimentResult,
  dataset: Dataset,
  kind: 'fold' | 'final',
): Blocks {
  const assessment = kind === 'fold' ? result.crossValidation : result.test;
  if (!assessment) return null;
  const where = kind === 'fold' ? 'in cross-validation' : 'on the test set';
  const used = new Set((kind === 'fold' ? result.folds : [result.final]).flatMap(({ selected }) => selected));
  const columns = dataset.columns.filter(({ name }) => used.has(name));
  const all = heldOutCases(result, kind);
  const { truth, patients } = result.reference;
  // Where the figures are by patient, an entry stands for all of that patient's rows.
  const entryOf = (row: number) => (result.model.byPatient ? patients[row] : row);
  const filled = new Set(
    rowsWhere({ labels: truth }, (label) => label >= 0)
      .filter((row) => columns.some((column) => cellValue(column, row) === null))
      .map(entryOf),
  );
  const complete = all.filter(({ row }) => !filled.has(entryOf(row)));
  if (complete.length === all.length) return null;
  if (new Set(complete.map(({ patient }) => patient)).size < FEWEST_PATIENTS)
    return paragraph(
      `Under five patients had no value filled in ${where}, so there is no result on complete cases.`,
    );
  const { metrics } = measure(complete, result.positive, kind === 'fold' ? result.design.overlap : 1);
  const sentence = `On the ${counted(caseCount(complete), `complete ${scoredUnit(result.model)}`)} alone, the AUC ${where} was ${formatEstimate(metrics.auc, 'auc')}, against ${formatEstimate(assessment.metrics.auc, 'auc')} on all.`;
  const figures = metricsTable(
    'Complete cases',
    'Cases',
    [
      { name: 'All', cases: assessment.cases, metrics: assessment.metrics },
      { name: 'Complete', cases: caseCount(complete), metrics },
    ],
    `A complete case lacks no predictor that ${kind === 'fold' ? 'any fold’s' : 'the'} model used. These are the same held-out predictions: nothing was fitted again.`,
    HEADLINE_METRICS,
  );
  return [placed('main', paragraph(sentence)), figures];
}
