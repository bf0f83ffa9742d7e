import fc from 'fast-check';
import { groupCodes, resamplingUnits } from '@core/data/identity';
import { loadDataset } from '../../../main/store/datasets';
import { onTestFinished, vi } from 'vitest';
import { chosenFile } from '../reading';
import { ACTIONS, workspace } from './actions';
import { checkWorkspace } from './checks';
import { BELOW_LIMIT, CLASSES, FIRST_CASES, PLAIN, registerFile, visit } from './files';
import { Model } from './model';

const HOUR = 3_600_000;

/** Cases have an id of their own, or only their patient's and a date. */
async function firstImport(ours, { hasSamples, decimal }) {
  const lines = FIRST_CASES.map((index) => ({
    index,
    cells: visit(index),
    name: index % 5 === 4 ? null : CLASSES[Number(index % 3 === 1)],
  }));
  const options = {
    ...(hasSamples ? { id: 'Sample', group: 'Patient' } : { id: 'Patient' }),
    label: 'Diagnosis',
    roles: [['Site', 'metadata']],
    missingIn: [['CRP', BELOW_LIMIT]],
    notMissingIn: ['N/A', '-'].map((token) => ['Stage', token]),
  };
  const file = chosenFile(registerFile(lines, hasSamples, { ...PLAIN, decimal }));
  await ours.ask('imports/table', { file, options, name: 'Clinic' });
  const model = new Model(hasSamples);
  model.update(lines);
  model.changes = [];
  return model;
}

function hasLookalikes(db) {
  const stored = loadDataset(db, 1);
  const dataset = { ...stored, labels: new Int32Array(stored.rows) };
  return new Set(resamplingUnits(dataset)).size < new Set(groupCodes(dataset)).size;
}

/** Plays random histories, and checks the workspace after every step. Gives how often each action was done. */
export async function playHistories({ actions = ACTIONS, longest = 80, ...parameters }) {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const done = Object.fromEntries(Object.keys(actions).map((name) => [name, 0]));
  const commands = Object.entries(actions).flatMap(([name, { given, when, run, weight = 1 }]) =>
    Array(weight).fill(
      fc.record(given).map((choices) => ({
        check: (model) => when?.(model) ?? true,
        async run(model, real) {
          vi.advanceTimersByTime(HOUR);
          await run(model, real, choices);
          // A lock also withholds another patient's near-copy of a test case, which a plain model cannot tell.
          fc.pre(!model.locked || !hasLookalikes(real.ours.db));
          await checkWorkspace(model, real.ours);
          done[name]++;
        },
        toString: () => `${name} ${JSON.stringify(choices)}`,
      })),
    ),
  );
  const start = fc.record({ hasSamples: fc.boolean(), decimal: fc.constantFrom('.', ',') });
  const history = fc.commands(commands, { maxCommands: longest, size: 'max' });
  const holds = fc.asyncProperty(start, history, async (first, steps) => {
    const real = { ours: await workspace() };
    try {
      const model = await firstImport(real.ours, first);
      await checkWorkspace(model, real.ours);
      await fc.asyncModelRun(() => ({ model, real }), steps);
    } finally {
      for (const { db } of Object.values(real)) db.close();
    }
  });
  await fc.assert(holds, { unbiased: true, ...parameters });
  return done;
}
