// Cards and equations are worked from their printed text, as a reader would, and set against the app's own risks.
import { describe, expect, test } from 'vitest';
import { cellValue, textColumn } from '@core/data/dataset';
import { roundCuts } from '@core/data/round-cuts';
import { tableFromRows } from '@core/data/table';
import { probabilitiesOf } from '@core/evaluation/calibration';
import { predictionsOf, scoreRows } from '@core/evaluation/predictions';
import { scoreCases } from '@core/experiment/model/trained-model';
import { heldOutCases } from '@core/experiment/results/result';
import { card } from '@core/learners/card/card';
import { modelFileOf, readModelFile } from '@core/models/model-file';
import { shareModel } from '@core/models/share';
import { clamp, mean, range, sum } from '@core/numbers';
import { createRandom, normal, randomIndex } from '@core/random';
import { disclosedRun } from '@core/report/disclosed';
import { plainText } from '@core/report/document';
import { runManuscript } from '@core/report/documents/run-manuscript';
import { ruleBlocks } from '@core/report/sections/model-rule';
import { toCalculator } from '@core/report/writers/calculator';
import { toText } from '@core/report/writers/text';
import { knownBeforehand, runInProcess } from '../../support/experiment';
import { createProblem } from '../../support/problem';
import { blobs, finalTask, keepLabels } from '../methods/tables';

const ONCE = { folds: 3, repeats: 1, cost: 1, gamma: 'scale', population: 8, generations: 2 };
const SCORE = { ...ONCE, preset: 'score' };
const MARKUP = '<img src=x onerror=alert(1)>';
const numbers = (name, values) => ({
  name,
  role: 'feature',
  type: 'numeric',
  values: Float64Array.from(values),
});

/** Numbers of every size, one of them beyond 32 bits; a yes/no; and wards, of which one has three patients. */
function clinic(seed, { classes = 2, wards = 3, rows = 300 } = {}) {
  const random = createRandom(seed, 'clinic');
  const labels = range(rows).map((row) => (row % (classes + 1)) % classes);
  const draw = (value) => labels.map((label) => (random() < 0.05 ? NaN : value(normal(random, 0.9 * label))));
  const wardOf = (label) => (label === 1 && random() < 0.5 ? MARKUP : `ward ${randomIndex(random, wards)}`);
  const columns = [
    numbers(
      'age',
      draw((z) => Math.round(60 - 12 * z)),
    ),
    numbers(
      'marker',
      draw((z) => Number((0.003 * Math.exp(z)).toFixed(4))),
    ),
    numbers(
      'offset',
      draw((z) => -1e9 + z / 4),
    ),
    numbers(
      'smoker',
      draw((z) => Number(z > 0.8)),
    ),
    numbers(
      'noise',
      labels.map(() => normal(random)),
    ),
    textColumn(
      'ward',
      'feature',
      labels.map((label, row) => (row < 3 ? 'Rare ward' : row < 9 ? null : wardOf(label))),
    ),
  ];
  return knownBeforehand({ ...blobs({ rows, classes }), columns, labels: Int32Array.from(labels) });
}

/** New cases that mix ordinary values with missing, wild and unlisted ones, and with those on and beside each cut point. */
function trials({ columns }, { pipeline }, rows = 600) {
  const random = createRandom(1, 'trials');
  const mixed = columns.map((column) => {
    const cuts = pipeline.encoders.find(({ name }) => name === column.name)?.cuts ?? [];
    const odd =
      column.type === 'numeric'
        ? [NaN, 1e12, -1e12, ...cuts.flatMap((cut) => [cut, cut - Math.abs(cut) * 3e-16])]
        : [null, 'Unheard of', 'Rare ward'];
    const cells = range(rows).map((row) =>
      random() < 0.4 ? odd[randomIndex(random, odd.length)] : cellValue(column, row % 300),
    );
    return column.type === 'numeric'
      ? numbers(
          column.name,
          cells.map((cell) => cell ?? NaN),
        )
      : textColumn(column.name, 'feature', cells);
  });
  const caseAt = (row) => Object.fromEntries(mixed.map((column) => [column.name, cellValue(column, row)]));
  return { table: { rows, columns: mixed }, cases: range(rows).map(caseAt) };
}

const read = (text) => Number(text.replace('−', '-'));
const risksOf = (model, table) =>
  scoreCases(model.pipeline, table).map((own) => probabilitiesOf(model.calibration, own));
const copyOf = (file, table?) =>
  readModelFile(new TextEncoder().encode(shareModel(file, { table, key: new Uint8Array(32) }).text));
const manuscriptOf = (result, dataset) =>
  runManuscript(...disclosedRun(result, { title: 'Study', datasetName: 'cases', dataset })).chapters;

/** The tables whose caption starts so, as a terminal shows them. */
function printedTables(blocks, caption) {
  return toText(blocks)
    .filter((text) => text.startsWith(caption))
    .map((text) =>
      text
        .split('\n')
        .slice(2)
        .map((line) => line.split(/ {2,}/))
        .filter(({ length }) => length > 1),
    );
}

function pointsByHand(lines, values) {
  function holds(words, value) {
    if (value === null) return words.endsWith('or missing');
    if (typeof value === 'string')
      return lines.some(([, own]) => own.includes(`“${value}”`))
        ? words.includes(`“${value}”`)
        : words.includes('any other');
    const [from, below] = [/^(\S+) (?:to |\(?or more)/, /nder ([^,)]+)/].map(
      (pattern) => pattern.exec(words)?.[1],
    );
    return (!from || value >= read(from)) && (!below || value < read(below));
  }
  const taken = lines.filter(([item, words]) => holds(words, values[item]));
  expect(taken.map(([item]) => item)).toEqual([...new Set(lines.map(([item]) => item))]);
  return sum(taken.map(([, , points]) => Number(points)));
}

function logOddsByHand([[, start], ...lines], values) {
  const parts = lines.map(([feature, words, term]) => {
    const value = values[feature];
    const range = /^(?:(\S+) to (\S+)|Any); if missing, (\S+)$/.exec(words);
    if (!range) {
      const isListed = lines.some(([, own]) => own === `“${value}”`);
      return words === (value === null ? 'Missing' : isListed ? `“${value}”` : 'Any other') ? read(term) : 0;
    }
    const [, low = '-Infinity', high = 'Infinity', fill] = range;
    const [, factor, sign = '+', centre = '0', step = '1'] =
      /^(\S+) × \(?value(?: (.) (\S+)\))?(?: \/ (\S+))?$/.exec(term);
    const taken = value === null ? read(fill) : clamp(value, read(low), read(high));
    return (read(factor) * (taken + read(sign + centre))) / read(step);
  });
  return read(start) + sum(parts);
}

describe.each([
  { seed: 1, positive: 'class 1' },
  { seed: 2, positive: 'class 0' },
])('a score on paper for $positive', ({ seed, positive }) => {
  const dataset = keepLabels(clinic(seed), (row) => row < 240);
  const { result, json } = runInProcess(dataset, { ...SCORE, positive, keep: ['noise', 'smoker', 'offset'] });
  const file = modelFileOf(result, `Score ${MARKUP}`);
  const { table, cases } = trials(dataset, result.model);

  test('gives the app’s risk and both of its calls, from the model’s page and from the manuscript', () => {
    const predictions = predictionsOf(
      scoreRows(range(table.rows), scoreCases(result.model.pipeline, table), 2, result.model),
      null,
    );
    const inMain = manuscriptOf(result, dataset).find(({ title }) => title === 'Results').blocks;
    for (const blocks of [ruleBlocks(file), inMain]) {
      const [[lines], [riskLines]] = ['Points for', 'From the total'].map((caption) =>
        printedTables(blocks, caption),
      );
      const riskAt = new Map(riskLines.map(([total, risk]) => [parseInt(total), risk]));
      const [called, sensitive] = [/” at (\d+) points?/, /take (\d+) points?/].map((pattern) =>
        Number(pattern.exec(toText(blocks).join())[1]),
      );
      predictions.forEach(({ probabilities, predicted, reachesThreshold }, row) => {
        const total = pointsByHand(lines, cases[row]);
        const risk = probabilities[result.positive];
        const shown = `${(100 * risk).toFixed(1)}%`;
        expect(riskAt.get(total)).toBe({ '0.0%': 'under 0.1%', '100.0%': 'over 99.9%' }[shown] ?? shown);
        expect(json.score.risks.find((one) => one.total === total).risk).toBe(risk);
        expect([total >= called, total >= sensitive]).toEqual([
          predicted === result.positive,
          reachesThreshold,
        ]);
      });
    }
  });

  test('has whole points from 0 in a few bands, keeps what was insisted on, and is set against Recommended', () => {
    expect(json.score.items.map(({ feature }) => feature)).toEqual(
      expect.arrayContaining(['noise', 'smoker', 'age', 'ward']),
    );
    for (const { bands } of json.score.items) {
      const points = bands.map((band) => band.points);
      expect([points.every(Number.isInteger), Math.min(...points), Math.max(...points) > 0]).toEqual([
        true,
        0,
        true,
      ]);
      expect(bands.length).toBeLessThanOrEqual(4);
    }
    expect(json.recommended.metrics).toEqual(
      runInProcess(dataset, { ...ONCE, positive, keep: result.spec.keep }).json.metrics,
    );
    expect(json.metrics.auc.value).toBeGreaterThan(json.recommended.metrics.auc.value - 0.05);
  });

  test('is the very same in a copy that holds no case, with or without its table', () => {
    for (const copy of [copyOf(file, dataset), copyOf(file)]) {
      expect(risksOf(copy.model, table)).toEqual(risksOf(result.model, table));
      expect(ruleBlocks(copy)).toEqual(ruleBlocks(file));
    }
  });

  test('names no rare category in its calculator, where users’ text stays text', () => {
    const page = toCalculator(file, dataset);
    expect(page).toContain('“&#60;img src=x');
    expect(page).not.toMatch(/<img|Rare ward|https?:/);
  });

  test('has its result on complete cases in the manuscript', () => {
    const isComplete = ({ row }) => dataset.columns.every((column) => cellValue(column, row) !== null);
    const complete = heldOutCases(result).filter(isComplete);
    const { rows } = manuscriptOf(result, dataset)
      .flatMap(({ blocks }) => blocks)
      .find(({ caption }) => caption?.startsWith('Complete cases'));
    expect(rows.map(([name]) => plainText(name))).toEqual(['All n = 240', `Complete n = ${complete.length}`]);
    const pairs = complete.flatMap((a) =>
      complete.flatMap((b) =>
        a.split === b.split && a.truth > b.truth ? (1 + Math.sign(a.scores[1] - b.scores[1])) / 2 : [],
      ),
    );
    expect(rows[1].flat().map(({ estimate }) => estimate?.value)).toContainEqual(
      expect.closeTo(mean(pairs), 2),
    );
  });
});

test('a score has at most eight items, those insisted on among them, and finds nothing in noise', () => {
  const noise = blobs({ rows: 200, features: 150, gap: 0 });
  const { json } = runInProcess(noise, { ...SCORE, keep: ['f3', 'f4'] });
  for (const { selected } of [json.final, ...json.folds]) {
    expect(selected).toHaveLength(8);
    expect(selected).toEqual(expect.arrayContaining(['f3', 'f4']));
  }
  expect(json.metrics.auc.low).toBeLessThan(0.5);
  // Calibration on cases that had chosen the items would spread these from nearly 0 to nearly 1.
  expect(json.score.risks.at(-1).risk - json.score.risks[0].risk).toBeLessThan(0.6);
});

test('a case’s weight counts in a score as its copies would', () => {
  const random = createRandom(1, 'weights');
  const rows = range(200).map(() => [randomIndex(random, 6), randomIndex(random, 6)]);
  const y = rows.map(([a, b], row) => Number(normal(random, row < 100 ? a : b) > 3));
  const fit = (order, weights?) =>
    card.train(
      {
        ...createProblem(
          tableFromRows(order.map((row) => rows[row])),
          order.map((row) => y[row]),
          2,
        ),
        weights,
      },
      {},
      {},
    ).model;
  const weighted = fit(
    range(200),
    Float64Array.from(range(200), (row) => (row < 100 ? 3 : 1)),
  );
  const copied = fit([...range(200), ...range(100), ...range(100)]);
  expect(weighted.steps).toEqual(copied.steps);
  expect(weighted.intercept).toBeCloseTo(copied.intercept, 5);
  expect(weighted.steps).not.toEqual(fit(range(200)).steps);
});

test('a card of an event by a time names that time wherever it gives a risk', () => {
  const plain = clinic(5);
  const months = numbers(
    'months',
    range(300).map((row) => (plain.labels[row] === 1 ? 1 : 20) + (row % 97)),
  );
  const dataset = { ...plain, columns: [...plain.columns, { ...months, role: 'metadata' }] };
  const { result } = runInProcess(dataset, { ...SCORE, time: 'months', horizon: 60, positive: 'class 1' });
  const file = modelFileOf(result, 'Timed');
  for (const text of [toText(ruleBlocks(file)).join(), toCalculator(file, dataset)])
    expect([...new Set(text.match(/risk of “class 1”.{0,15}/g))]).toEqual([
      'risk of “class 1” within 5 years',
    ]);
});

test('cut points are round, and have five patients on either side', () => {
  const ages = range(400).map((row) => 20 + (row * 60) / 400);
  expect(roundCuts(ages, range(400))).toEqual(expect.arrayContaining([30, 40, 50, 60, 70]));
  const byPatient = roundCuts(
    ages,
    range(400).map((row) => Math.floor(row / 20)),
  );
  expect([byPatient[0] > ages[80], byPatient.at(-1) <= ages[319]]).toEqual([true, true]);
  const yes = (count) =>
    roundCuts(
      range(2000).map((row) => Number(row < count)),
      range(2000),
    );
  expect([yes(4), yes(5), yes(700), yes(1995)]).toEqual([[], [1], [1], [1]]);
});

describe('before any work, a score', () => {
  const plain = blobs({ features: 9 });
  const info = { title: 'Network', family: 'Network', meaning: '', block: 'network' };
  const seen = {
    ...plain,
    columns: plain.columns.map((column, at) => (at > 0 ? { ...column, info } : column)),
  };

  test.each([
    ['there are 3', blobs({ classes: 3 }), {}],
    ['at most 8 items', plain, { keep: plain.columns.map(({ name }) => name) }],
    ['at most 8 items', plain, { features: 9 }],
    ['go only with each other', plain, { learner: 'svm' }],
    ['too few for a score', blobs({ rows: 8 }), {}],
    ['no other predictor', seen, { family: 'network' }],
    ['"f1" cannot be an item', seen, { keep: ['f1'] }],
  ])('is refused: %s', (words, dataset, settings) => {
    expect(() => finalTask(dataset, { ...SCORE, ...settings })).toThrow(words);
  });

  test('leaves out a network’s features, and says so', () => {
    const { plan, task } = finalTask(seen, SCORE);
    expect(task.encoders.map(({ name }) => name)).toEqual(['f0']);
    expect(plan.cautions.map(({ text }) => text).join()).toContain('leaves them out');
  });
});

test.each([
  { seed: 1, classes: 2, positive: 'class 0' },
  { seed: 2, classes: 2, positive: 'class 1', wards: 45 },
  { seed: 3, classes: 3, positive: null },
])(
  'an equation, worked as printed, gives the app’s risk for any case, with %o',
  ({ seed, positive, ...shape }) => {
    const dataset = clinic(seed, shape);
    const { result } = runInProcess(dataset, { ...ONCE, learner: 'logistic', selector: 'none', positive });
    const { table, cases } = trials(dataset, result.model);
    const exact = modelFileOf(result, 'Equation');
    const base = positive === 'class 0' ? 1 : 0;
    for (const file of [exact, copyOf(exact, dataset)]) {
      const equations = printedTables(ruleBlocks(file), 'Log odds of');
      const gaps = risksOf(file.model, table).flatMap((risks, row) => {
        const odds = equations
          .map((lines) => Math.exp(logOddsByHand(lines, cases[row])))
          .toSpliced(base, 0, 1);
        return risks.map((risk, label) => Math.abs(risk - odds[label] / sum(odds)));
      });
      expect(Math.max(...gaps)).toBeLessThan(0.001);
    }
  },
);

test('a model’s page gives the risk from which its target sensitivity is aimed at', () => {
  const dataset = clinic(4);
  const { result } = runInProcess(dataset, {
    ...ONCE,
    selector: 'none',
    positive: 'class 0',
    targetSensitivity: 0.8,
  });
  const { model } = result;
  const [, cutOff] = /sensitivity of 80.0%, call a case “class 0” at a risk of (\S+)% or more/.exec(
    toText(ruleBlocks(modelFileOf(result, 'SVM'))).join(),
  );
  expect(risksOf(model, dataset).map(([risk]) => 100 * risk >= Number(cutOff))).toEqual(
    scoreCases(model.pipeline, dataset).map(([score]) => score >= model.threshold),
  );
});
