import { describe, expect, test } from 'vitest';
import { refuseToDoubtFollowUp } from '@core/evidence/follow-up';
import { runTask } from '@core/experiment/fitting/run-task';
import { followUpOffer } from '@core/experiment/planning/outlook';
import { planExperiment } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { heldOutErrors, suggestedCases, toLabel } from '@core/experiment/results/result';
import { learnerName } from '@core/learners/registry';
import { withFollowUp } from '@core/models/follow-up';
import { trainingTableOf } from '@core/models/new-cases';
import { mean } from '@core/numbers';
import { applied, datasetOfText, runInProcess, withLearner } from '../../support/experiment';
import { drawCohort, HORIZON } from '../../support/follow-up';

const TIMED = {
  selector: 'none',
  learner: 'logistic',
  folds: 3,
  repeats: 1,
  time: 'years',
  horizon: HORIZON,
};
const cohort = drawCohort(500, 1);
const trueRisk = mean(cohort.patients.map(({ risk }) => risk));
const dataset = await datasetOfText(cohort.csv);
const { result, plan, json } = runInProcess(dataset, TIMED);
const day = (days) => new Date(Date.UTC(2010, 0, 1 + days)).toJSON().slice(0, 10);
const edited = (change) =>
  datasetOfText(
    cohort.csv
      .split('\n')
      .map((line, at) => change(line.split(','), at).join())
      .join('\n'),
  );

test.each(learnerName.options)(
  '%s gives risks of the true size, though 40% are censored early',
  (learner) => {
    const { calibration, data } = runInProcess(dataset, {
      ...TIMED,
      ...withLearner(learner),
      cost: 1,
      gamma: 'scale',
      trees: 30,
      folds: 2,
    }).json;
    expect(data.censored).toBeGreaterThan(170);
    expect(Math.abs(calibration.expected / trueRisk - 1)).toBeLessThan(0.12);
  },
);

test('the censored are held out for the curves, and are neither errors nor suggestions', () => {
  const { overTime, cases } = result.crossValidation;
  expect([overTime.patients, cases + overTime.censored]).toEqual([500, 500]);
  expect(overTime.groups.map(({ atHorizon }) => atHorizon)).toEqual(
    overTime.groups.map(({ atHorizon }) => atHorizon).sort(),
  );
  expect([toLabel(result), suggestedCases(result).places]).toEqual([0, []]);
  expect(heldOutErrors(result).every(({ row }) => result.reference.truth[row] >= 0)).toBe(true);
  expect(json.selected).not.toContain('years');
  expect(json.cox.metrics.auc.value).toBeCloseTo(json.metrics.auc.value, 1);
  expect(json.verdict).toContain('who has “relapse” within 5 years');
});

test('a fold’s model and its Cox model learn nothing from the times that it holds out', async () => {
  const [split] = plan.splits;
  const held = new Set(split.test);
  const moved = await edited((cells, line) =>
    held.has(line - 1) && Number(cells[6]) < 4 ? cells.with(6, cells[6] / 2) : cells,
  );
  const spec = resolveSpec(TIMED);
  const [before, after] = [dataset, moved].map((own) =>
    runTask({ dataset: own, spec, outcome: planExperiment(own, spec).outcome, split }),
  );
  expect(after.model).toEqual(before.model);
  expect(after.comparators).toEqual(before.comparators);
});

test('a horizon that few reach is refused, with one that would do', () => {
  const planAt = (horizon) => () => planExperiment(dataset, resolveSpec({ ...TIMED, horizon }));
  expect(planAt(9.4)).toThrow(/too few to stand for the rest\. 7 years would do/);
  expect(planAt(7)).not.toThrow();
  expect(planAt(null)).toThrow('needs a horizon. 5 years would do');
});

test('negative and missing times are named, and take no part', async () => {
  const faulty = await edited((cells, line) =>
    line === 3 ? cells.with(6, '-0.5') : line === 8 ? cells.with(6, '') : cells,
  );
  const { cautions, outcome } = planExperiment(faulty, resolveSpec(TIMED));
  expect(cautions.filter(({ code }) => code === 'follow-up').map(({ text }) => text)).toEqual([
    expect.stringMatching(/negative.*P2/),
    expect.stringMatching(/missing.*P7/),
  ]);
  expect([outcome.truth[2], outcome.truth[7]]).toEqual([-2, -2]);
});

test('those lost to follow-up are censored, and unlabelled only where there is no time', async () => {
  const lose = (cells, line) => (cells[7] === 'well' && line % 3 === 0 ? cells.with(7, 'LTFU') : cells);
  const lost = await edited(lose);
  expect(planExperiment(lost, resolveSpec(TIMED)).outcome.weights).toEqual(plan.outcome.weights);
  expect((await edited((...line) => lose(...line).toSpliced(6, 1))).classes).toEqual(['relapse', 'well']);
});

test('a negative time does not let follow-up pass as a predictor', async () => {
  const slipped = await edited((cells, line) => cells.with(6, ['OS months', '-0.5'][line] ?? cells[6]));
  expect(() => planExperiment(slipped, resolveSpec())).toThrow('"OS months" looks like follow-up time');
});

describe('follow-up is found', () => {
  test('for a recurrence in DFS, though OS comes first, and among a clinic’s abbreviations', async () => {
    const both = await edited((cells, line) =>
      line === 0
        ? cells.toSpliced(6, 2, 'OS years', 'DFS years', 'Recurrence')
        : cells.toSpliced(
            6,
            2,
            1 + Number(cells[6]),
            cells[6],
            (cells[7] === 'well' ? ['NED', 'AWD'] : ['DOD', 'DOC'])[line % 2],
          ),
    );
    expect(followUpOffer(both)).toMatchObject({ time: 'DFS years', competing: 'DOC', horizon: 5 });
  });

  const withDates = (heading, dates) =>
    edited((cells, line) =>
      cells.toSpliced(6, 1, line === 0 ? heading : dates(7 * line, Math.round(365.25 * cells[6]), cells[7])),
    );

  test('as a duration, and a run that ignores it says so', async () => {
    const leftOut = await datasetOfText(cohort.csv, { roles: [['years', 'metadata']] });
    expect(followUpOffer(leftOut)).toMatchObject({ time: 'years', timeUnit: 'years', horizon: 5 });
    expect(planExperiment(leftOut, resolveSpec()).cautions.map(({ code }) => code)).toContain('censoring');
  });

  test.each([
    ['surgery,last seen', (start, days) => [day(start), day(start + days)]],
    [
      'surgery,relapsed on,last seen',
      (start, days, status) =>
        status === 'well'
          ? [day(start), '', day(start + days)]
          : [day(start), day(start + days), day(start + days + 400)],
    ],
  ])('between the dates %s, which give the same outcomes', async (heading, dates) => {
    const dated = await withDates(heading, dates);
    const offer = followUpOffer(dated);
    expect(offer).toMatchObject({ since: 'surgery', time: 'last seen', horizon: 1826 });
    expect(() => refuseToDoubtFollowUp(dated)).toThrow('how follow-up ended');
    const { truth } = planExperiment(dated, resolveSpec(offer)).outcome;
    expect(truth.filter((label, row) => label !== plan.outcome.truth[row]).length).toBeLessThan(2);
  });
});

test('an event whose own time is missing does not take that of the last contact', async () => {
  const first = cohort.patients.findIndex(({ cells }) => cells[7] === 'relapse');
  const own = await edited((cells, line) => [
    ...cells,
    line === 0 ? 'relapsed after' : cells[7] === 'well' || line === first + 1 ? '' : cells[6],
  ]);
  const { outcome, cautions } = planExperiment(own, resolveSpec({ ...TIMED, eventTime: 'relapsed after' }));
  expect(outcome.truth).toEqual(plan.outcome.truth.with(first, -2));
  expect(cautions[0].text).toContain(`missing for 1 patient, who took no part: P${first}.`);
});

describe('on a second cohort', () => {
  const { model } = result;
  const second = drawCohort(800, 2, { name: 'Q' });
  const read = (csv) => datasetOfText(csv, { like: trainingTableOf(model) });

  test('the figures allow for censoring, in whatever unit its times are', async () => {
    const { validation, predictions } = applied(model, await read(second.csv));
    expect(validation.calibration.observed).toBeCloseTo(mean(second.patients.map(({ risk }) => risk)), 1);
    expect(predictions.filter(({ truth }) => truth === undefined)).toHaveLength(validation.overTime.censored);
    const inMonths = await read(
      [
        'id,a,b,c,d,e,fu_months,status',
        ...second.patients.map(({ cells }) => cells.with(6, 12 * cells[6])),
      ].join('\n'),
    );
    const byFlag = applied(withFollowUp(model, inMonths, { time: 'fu_months' }), inMonths);
    const byMapping = applied(model, inMonths, { columns: [['years', 'fu_months']], classes: [] });
    for (const other of [byFlag, byMapping])
      expect(other.validation.metrics.auc.value).toBeCloseTo(validation.metrics.auc.value, 9);
    expect(() => withFollowUp(model, inMonths, { time: 'fu_months', horizon: 5 })).toThrow(
      'cannot be checked at 5 months',
    );
  });

  test('dates may stand for its duration, but days are not taken for years', async () => {
    const withTimes = (heading, times) =>
      read(
        [
          `id,a,b,c,d,e,${heading},status`,
          ...second.patients.map(({ cells }) => cells.with(6, times(Math.round(365.25 * cells[6])))),
        ].join('\n'),
      );
    const dated = await withTimes('surgery,last seen', (days) => [day(0), day(days)]);
    const byDates = applied(model, dated, { columns: [['years', 'last seen']], classes: [] });
    const { validation } = applied(model, await read(second.csv));
    expect(byDates.validation.metrics.auc.value).toBeCloseTo(validation.metrics.auc.value, 2);
    const inDays = await withTimes('time', (days) => days);
    expect(() => applied(model, inDays, { columns: [['years', 'time']], classes: [] })).toThrow(
      'over 50 years',
    );
  });

  test('follow-up that is too short gives predictions and no figures', async () => {
    const short = applied(model, await read(drawCohort(200, 3, { name: 'R', censoredBy: 4 }).csv));
    expect([short.validation, short.predictions.length]).toEqual([null, 200]);
    expect(short.warnings.join()).toContain('too few to stand for the rest');
  });
});
