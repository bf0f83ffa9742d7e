// How generated studies with no signal and one planted leak end: in a question, at chance, or with a result that misleads.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UNLABELLED } from '@core/data/dataset';
import { patientColumn } from '@core/data/identity';
import { findNearCopies } from '@core/data/near-copies';
import { openQuestions } from '@core/evidence/questions';
import { mean, range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { externalPath, hasExternalData } from '../support/data';
import { datasetOfFile } from '../support/experiment';
import { CLEAN, endingOf, leakingStudy, LEAKS, UNNAMED_VISITS } from '../support/leaking-studies';

const STUDIES = Number(process.env.STUDIES ?? 100);
const SETTINGS = { selector: 'none', learner: 'svm', folds: 5, repeats: 1 };

async function endings(kind) {
  const found = [];
  for (const seed of range(STUDIES)) {
    const study = leakingStudy(kind, seed + Number(process.env.FIRST_SEED ?? 1001));
    found.push({ seed, rows: study.rows, ...(await endingOf(study, SETTINGS)) });
  }
  const share = (ending) => mean(found.map((one) => Number(one.ending === ending)));
  const misled = found.filter(({ ending }) => ending === 'misled');
  const worst = misled.map(({ seed, rows, auc }) => `${seed}: ${auc.toFixed(2)} of ${rows}`).slice(0, 8);
  console.info(JSON.stringify({ kind, question: share('question'), chance: share('chance'), misled: worst }));
  return share;
}

test.each(Object.keys(LEAKS))('%s', async (kind) => {
  const share = await endings(kind);
  expect(1 - share('misled')).toBeGreaterThanOrEqual(0.95);
});

test('visits with nothing that names the patient are seen only when they nearly coincide', async () => {
  expect((await endings(UNNAMED_VISITS))('chance')).toBeGreaterThanOrEqual(0.03);
});

test('a table with no leak meets no question', async () => {
  expect((await endings(CLEAN))('question')).toBeLessThanOrEqual(0.01);
});

describe.skipIf(!hasExternalData)('the shared tables', () => {
  const read = () =>
    Promise.all(
      readdirSync(externalPath('tables'))
        .filter((name) => name.endsWith('.csv'))
        .map(async (name) => ({ name, dataset: await datasetOfFile(externalPath('tables', name)) })),
    );

  test('meet no question, but for tumour against stroma', async () => {
    const tables = await read();
    const asked = tables.filter(({ dataset }) => openQuestions(dataset).length > 0);
    console.info(
      JSON.stringify(
        tables.map(({ name, dataset }) => [
          name,
          patientColumn(dataset)?.name,
          findNearCopies(dataset).length,
        ]),
      ),
    );
    expect(asked.map(({ name }) => name)).toEqual(['kather-colorectal-he-features.csv']);
  });

  test.each([20, 50, 100])('seldom meet one with %i labels', async (kept) => {
    const draws = (await read())
      .filter(({ name }) => !name.startsWith('kather-colorectal'))
      .flatMap(({ name, dataset }) =>
        range(10).map((seed) => {
          const known = new Set(shuffled(range(dataset.rows), createRandom(seed, 'labels')).slice(0, kept));
          const labels = dataset.labels.map((label, row) => (known.has(row) ? label : UNLABELLED));
          return openQuestions({ ...dataset, labels })
            .slice(0, 1)
            .map(({ text }) => `${name}: ${text.slice(0, 70)}`);
        }),
      );
    console.info(JSON.stringify({ kept, draws: draws.length, asked: draws.flat() }));
    expect(draws.flat().length / draws.length).toBeLessThan({ 20: 0.12, 50: 0.08, 100: 0.07 }[kept]);
  });
});
