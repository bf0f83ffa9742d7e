// Cox regression on the same training part, which alone learns from the censored patients' times.
import { featureColumns } from '../../data/dataset';
import { encode } from '../../data/encoding';
import { prepare, trainingCases } from '../../data/training-cases';
import { coxRisks } from '../../evaluation/cox';
import { scoreRows, type ScoredRows } from '../../evaluation/predictions';
import { cumulativeIncidence, EVENT } from '../../evaluation/survival';
import { twoClassScores } from '../../learners/scores';
import { clamp, countCodes } from '../../numbers';
import { experimentView } from '../planning/predictors';
import type { Task } from './task';

/** Its Newton steps grow with the cube of the columns. */
const MOST_COLUMNS = 300;
/** With fewer events a column than this, the coefficients are pulled in as by a normal prior of SD 0.25. */
const [FEWEST_EVENTS, PENALTY] = [10, 16];
/** Only enough to settle columns that repeat one another. */
const HARDLY = 1e-6;

export const COX_METHOD =
  'Cox regression on all the candidate features ran on the same splits, with Efron’s treatment of ties, a ridge penalty where there were under 10 events a column, and a cause-specific model for any competing event.';

/** Null without follow-up time, or with too many columns. */
export function coxScores({ dataset, spec, outcome, split, part }: Task): ScoredRows | null {
  const { followUp, positive, truth, units } = outcome;
  if (!followUp) return null;
  const cases = trainingCases({ ...experimentView(dataset, spec), labels: truth }, split.test, units);
  if (featureColumns(cases).length > MOST_COLUMNS) return null;
  const { problem, encoders } = prepare(cases, { ...part, unlabelled: part.censored }, 'robust', units);
  const { x, sourceRows } = problem;
  const [times, endings] = [followUp.times, followUp.endings].map((all) =>
    Array.from(sourceRows, (row) => all[row]),
  );
  const isScarce = countCodes(endings, 3)[EVENT] < FEWEST_EVENTS * x.cols;
  const tested = encode(encoders, dataset, [...split.test]);
  const risks = coxRisks({ x, times, endings }, isScarce ? PENALTY : HARDLY, followUp.horizon, tested).map(
    (risk) => clamp(risk, 1e-9, 1 - 1e-9),
  );
  // It calls the event above the training part's own risk, which weighs the classes alike as the other models do.
  const usual = cumulativeIncidence(followUp, [...sourceRows])(followUp.horizon);
  const logOdds = (risk: number) => Math.log(risk / (1 - risk));
  const scores = risks.map((risk) =>
    twoClassScores((positive === 0 ? -1 : 1) * (logOdds(risk) - logOdds(usual))),
  );
  return {
    ...scoreRows(split.test, scores, 2),
    risks: Float64Array.from(risks.flatMap((risk) => (positive === 0 ? [risk, 1 - risk] : [1 - risk, risk]))),
  };
}
