// The copy of a model that holds no case, and how closely it agrees. It is not differential privacy.
import { roundWithin } from '../../data/coarse';
import type { Dataset } from '../../data/dataset';
import { encode, unbounded } from '../../data/encoding';
import { namesOfTimes } from '../../data/follow-up';
import { probabilitiesOf } from '../../evaluation/calibration';
import type { Pooling } from '../../evaluation/pooling';
import { coarseDomain } from '../../experiment/model/applicability';
import { keyedSeen, keyId } from '../../experiment/model/seen-cases';
import {
  scoreCases,
  type Agreement,
  type FittedPipeline,
  type TrainedModel,
} from '../../experiment/model/trained-model';
import { learnerNamed } from '../../learners/registry';
import { predictedClass } from '../../learners/scores';
import { clamp, dot, mean, range, variance } from '../../numbers';
import { createRandom } from '../../random';
import { casesOfModel, casesOfTable, jittered, mixtures, type Cases } from './cases';
import { coarseFeatures } from './features';
import { sharedOrigin } from './origin';

const [FEWEST_PROBES, MOST_PROBES, MOST_PROBED_CELLS] = [1000, 5000, 4e6];
const TRIALS = 1000;
const MOST_SIMULATED = 5000;

export type CaseFreeModel = TrainedModel & Required<Pick<TrainedModel, 'copy'>>;

export interface CopySource {
  /** How many cases the model was trained on. */
  readonly trainedOn: number;
  /** The table that it was trained on, if that is still to be had. */
  readonly table?: Dataset;
  readonly key: Uint8Array;
}

function correlation(a: readonly number[], b: readonly number[]): number {
  const [ofA, ofB] = [mean(a), mean(b)];
  return mean(a.map((own, i) => (own - ofA) * (b[i] - ofB))) / Math.sqrt(variance(a) * variance(b)) || 0;
}

type Scorer = Pick<TrainedModel, 'pipeline' | 'calibration'>;

export function measureAgreement(
  original: Scorer,
  copy: Scorer,
  cases: Pick<Cases, 'rows' | 'columns'>,
): Agreement {
  const [exact, copied] = [original, copy].map(({ pipeline }) => scoreCases(pipeline, cases));
  const [before, after] = [original.calibration, copy.calibration];
  const ofClass = (label: number) =>
    correlation(
      exact.map((own) => own[label]),
      copied.map((own) => own[label]),
    );
  const gaps =
    before &&
    after &&
    exact.map((own, row) => {
      const risks = probabilitiesOf(after, copied[row]);
      return Math.max(...probabilitiesOf(before, own).map((risk, label) => Math.abs(risk - risks[label])));
    });
  const round = (share: number) => roundWithin(share, 0.001);
  return {
    cases: cases.rows,
    sameClass: round(
      mean(exact.map((own, row) => Number(predictedClass(own) === predictedClass(copied[row])))),
    ),
    correlation: round(Math.min(...range(copy.pipeline.classes.length).map(ofClass))),
    riskGap: gaps && round(mean(gaps)),
  };
}

/** Crowded leaves give milder scores. This many times the copy's are nearest to the exact model's. */
function stretchOf(
  exact: FittedPipeline,
  copy: FittedPipeline,
  cases: Pick<Cases, 'rows' | 'columns'>,
): number {
  const [wanted, given] = [exact, copy].map((one) => scoreCases(one, cases).flat());
  return clamp(roundWithin(dot(wanted, given) / dot(given, given) || 1, 0.05), 0.5, 2);
}

/** Every part is named here, so a new part of a model does not leave until it is. Null if too few patients leave no feature. */
export function caseFreeModel(
  exact: TrainedModel,
  { trainedOn, table, key }: CopySource,
): CaseFreeModel | null {
  const { pipeline, positive, byPatient, eventByTime, trainingHash, seen, labelName } = exact;
  const random = createRandom(0, 'case-free copy');
  const whole = table
    ? casesOfTable(exact, table)
    : casesOfModel(exact, Math.min(trainedOn, MOST_SIMULATED), random);
  // A model of slides scores tiles, which lie much further apart than their means do.
  const cases = table?.tiles && pipeline.pooling ? casesOfTable(exact, table, random) : whole;
  const patients = table ? new Set(cases.patientOf).size : trainedOn;
  const { encoders, profiles, columns, origin, rareCategories } = coarseFeatures(exact, cases, {
    cases: trainedOn,
    patients,
  });
  if (encoders.length === 0) return null;

  const all = range(cases.rows);
  const count = clamp(Math.floor(MOST_PROBED_CELLS / origin.length), FEWEST_PROBES, MOST_PROBES);
  const probes = jittered(mixtures(cases, count, random), pipeline.encoders, random);
  const model = learnerNamed(pipeline.learner).caseFree(pipeline.model, {
    ...{ columns, origin, patients, random, patientOf: cases.patientOf },
    probes: encode(encoders, probes, range(count)),
    exactProbes: encode(pipeline.encoders, probes, range(count)),
    cases: encode(encoders, cases, all),
  });
  const copied = { classes: pipeline.classes, encoders, learner: pipeline.learner, model };
  const stretch = stretchOf(
    pipeline,
    copied,
    jittered(mixtures(cases, TRIALS, random), pipeline.encoders, random),
  );
  const stretched = (rule: Pick<TrainedModel, 'calibration' | 'threshold'>) => ({
    calibration: rule.calibration && {
      ...rule.calibration,
      slopes: rule.calibration.slopes.map((slope) => slope * stretch),
    },
    // It is the score of one patient, unless it is a total of points.
    threshold: learnerNamed(pipeline.learner).readsBands
      ? rule.threshold
      : rule.threshold && Number((rule.threshold / stretch).toPrecision(2)),
  });
  const shifted = (own: Pooling) => ({ ...own, offsets: own.offsets.map((offset) => offset / stretch) });
  const { calibration, threshold } = stretched(exact);
  const kept = new Set(encoders.map(({ name }) => name));
  return {
    pipeline: { ...copied, ...(pipeline.pooling && { pooling: shifted(pipeline.pooling) }) },
    ...{ positive, calibration, threshold, trainingHash, profiles, labelName },
    ...(eventByTime && { eventByTime }),
    ...(byPatient && { byPatient: { ...stretched(byPatient), pooling: shifted(byPatient.pooling) } }),
    familiarity: coarseDomain(
      encode(unbounded(encoders), whole, range(whole.rows)),
      table ? 0 : exact.familiarity.limit,
    ),
    seen: seen && keyedSeen(seen, key),
    columns: exact.columns.map(({ name, role, type, info }) =>
      kept.has(name)
        ? { name, role, type, info }
        : { name, role: role === 'feature' ? 'ignored' : role, type },
    ),
    origin: sharedOrigin(
      exact.origin,
      new Set([...kept, labelName ?? '', ...(eventByTime ? namesOfTimes(eventByTime) : [])]),
    ),
    copy: {
      keyId: keyId(key),
      features: pipeline.encoders.map(({ name }) => name),
      rareCategories,
      source: cases.source,
      agreement: measureAgreement(exact, { pipeline: copied, calibration }, mixtures(cases, TRIALS, random)),
    },
  };
}
