// The cost of scoring one candidate subset in 5 folds: ours through `select`, and the peers' on the same
// candidates, scaled table and folds.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { selectOnce } from '@core/experiment/fitting/run-task';
import { mean, range } from '@core/numbers';
import { SubsetSpace } from '@core/selectors/search/search';
import { readTable } from '@core/tables/read-table';
import { externalPath, hasExternalData } from '../support/data';
import { measureCommand, median, rounded } from './speed-process';

const PEERS = '.cache/peers';
const PYTHON = `${PEERS}/bin/python`;
const ONE_CORE = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };

/** `sample` is how many of the candidates the peers score, spread evenly over the search. */
const TABLES = [
  { table: 'isic-dermoscopy-features', features: 30, generations: 100, sample: 100 },
  { table: 'madelon', features: 20, generations: 10, sample: 12 },
  { table: 'colon', features: 10, generations: 300, sample: 400 },
];
const TUNINGS = { fixed: ['--cost', 1, '--gamma', 'scale'], searched: [] };
const SEARCH =
  '--selector ade --learner svm --population 50 --fitness accuracy --class-weight none --workers 1';

/** A shared machine's speed drifts, so we and the peers take turns, and each has its median time. */
const ROUNDS = 3;

/** Repeats a search in this process, untimed, to learn which candidates it scored. */
async function replay(path, spec) {
  const { dataset } = await readTable(readFileSync(path), path);
  const { evaluate } = SubsetSpace.prototype;
  const scored = [];
  let validator;
  const spy = vi.spyOn(SubsetSpace.prototype, 'evaluate').mockImplementation(function (genes) {
    const member = evaluate.call(this, genes);
    const { features, tuning, fitness } = member;
    if (this.evaluations > scored.length) scored.push({ candidate: { features, ...tuning }, fitness });
    ({ validator } = this);
    return member;
  });
  selectOnce(dataset, spec);
  spy.mockRestore();
  return { scored, validator };
}

function runPeers({ problem, folds }, candidates) {
  const input = JSON.stringify({
    values: [...problem.x.values],
    y: [...problem.y],
    folds: folds.map(({ training, heldOut }) => ({ training, heldOut })),
    candidates,
  });
  const env = { ...process.env, ...ONE_CORE };
  return JSON.parse(execFileSync(PYTHON, ['tests/bench/speed-peers.py'], { input, env, encoding: 'utf8' }));
}

describe.skipIf(!hasExternalData).each(Object.keys(TUNINGS))('C and gamma %s', (tuning) => {
  const report = {};
  afterAll(() => console.table(report));
  beforeAll(() => {
    if (existsSync(PYTHON)) return;
    const packages = ['scikit-learn', 'scikit-learn-intelex'];
    execFileSync('micromamba', ['create', '-y', '-p', `./${PEERS}`, '-c', 'conda-forge', ...packages]);
  });

  test.each(TABLES)('$table, $generations generations', async ({ table, features, generations, sample }) => {
    const path = externalPath('tables', `${table}.csv`);
    const flags = [...SEARCH.split(' '), '--features', features, ...TUNINGS[tuning]];
    const select = (rounds) => measureCommand('select', path, ...flags, '--generations', rounds);
    const { result } = select(generations);
    const { scored, validator } = await replay(path, result.spec);
    expect(scored.length).toBe(result.evaluations);

    const shared = range(sample).map((i) => scored[Math.floor(((i + 0.5) * scored.length) / sample)]);
    const candidates = shared.map(({ candidate }) => candidate);
    const rounds = range(ROUNDS).map(() => ({
      short: select(1),
      long: select(generations),
      peers: runPeers(validator, candidates),
    }));
    // Both searches start alike, so what the long one takes more is the cost of its further candidates.
    const [short, long] = ['short', 'long'].map((length) =>
      median(rounds.map((round) => round[length].cpuSeconds)),
    );
    const few = rounds[0].short.result.evaluations;
    const ours = (long - short) / (result.evaluations - few);
    const gaps = Object.values(rounds[0].peers).map(({ accuracies }) =>
      mean(shared.map(({ fitness }, i) => Math.abs(fitness - accuracies[i]))),
    );
    const secondsOf = (name) => median(rounds.map(({ peers }) => peers[name].seconds));
    const seconds = Object.keys(rounds[0].peers).map((name) => [name, secondsOf(name)]);
    const timesSvc = secondsOf('SVC') / ours;
    const timesFastest = Math.min(...seconds.map(([, time]) => time)) / ours;
    report[`${table}, ${generations}`] = {
      candidates: result.evaluations,
      'start-up s': rounded(short - few * ours),
      'our ms': rounded(1000 * ours),
      ...Object.fromEntries(seconds.map(([name, time]) => [`${name} ms`, rounded(1000 * time)])),
      '× SVC': rounded(timesSvc),
      '× fastest': rounded(timesFastest),
      'accuracy gap': rounded(Math.max(...gaps)),
    };
    expect(Math.max(...gaps)).toBeLessThan(0.002);
    expect.soft(timesSvc).toBeGreaterThanOrEqual(20);
    expect.soft(timesFastest).toBeGreaterThanOrEqual(8);
  });
});
