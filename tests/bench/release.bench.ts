// The default run against that of release 0.2.0, which is built from this repository's history. The two take turns.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { mean, range, variance } from '@core/numbers';
import { externalPath, hasExternalData, samplePath } from '../support/data';
import { hasWeights } from '../support/networks';
import { plainAuc } from '../support/scored-cases';
import { TABLES } from './goals';
import { measureBuild, median, rounded } from './speed-process';
import { syntheticTable } from './synthetic-table';

const RELEASE = '172ae7a';
const BEFORE = `.cache/release-${RELEASE}`;
const NOW = '.';
const BUILDS = [BEFORE, NOW];
const TURNS = Number(process.env.TURNS ?? 3);

beforeAll(() => {
  if (existsSync(join(BEFORE, 'out/cli/consilium.js'))) return;
  mkdirSync(BEFORE, { recursive: true });
  const archive = execFileSync('git', ['archive', RELEASE], { maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x', '-C', BEFORE], { input: archive });
  cpSync('.cache/networks', join(BEFORE, '.cache/networks'), { recursive: true });
  execSync('npm ci --no-audit --no-fund', { cwd: BEFORE, stdio: 'ignore' });
});

/** Each build measures the pictures in its own way, once. */
function dermoscopyTable(build) {
  const table = join(build, 'out/dermoscopy.csv');
  const [images, labels] = ['images', 'labels.csv'].map((name) =>
    externalPath('images/isic-dermoscopy', name),
  );
  const flags = ['--modality', 'dermoscopy', '--describe', 'both', '--labels', labels, '--out', table];
  if (!existsSync(table)) measureBuild(build, 'extract', images, ...flags);
  return table;
}

/** For each of the commands, the median of each figure. */
function inTurns(commands) {
  const turns = range(TURNS).map(() => commands.map((command) => measureBuild(...command)));
  return commands.map((_, at) => {
    const of = (figure) => rounded(median(turns.map((turn) => turn[at][figure] ?? NaN)));
    const figures = ['cpuSeconds', 'wallSeconds', 'provisionalSeconds', 'peakMegabytes'];
    return { result: turns[0][at].result, ...Object.fromEntries(figures.map((name) => [name, of(name)])) };
  });
}

describe.each([
  { name: '300 + 500 × 150', table: () => syntheticTable(300, 500), share: 1 / 3 },
  { name: '3,000 + 5,000 × 150', table: () => syntheticTable(3000, 5000), share: 1 / 2 },
  { name: 'WDBC', table: () => samplePath('wdbc'), share: 1 / 2 },
  ...(hasExternalData && hasWeights ? [{ name: 'dermoscopy', table: dermoscopyTable, share: 1 / 2 }] : []),
])('the time of $name', ({ name, table, share }) => {
  test('is cut, with no more memory, an early answer, and a gain from a second worker', () => {
    const run = (build, workers) => [build, 'run', table(build), '--workers', workers];
    const [before, one, two] = inTurns([run(BEFORE, 1), run(NOW, 1), run(NOW, 2)]);
    console.info(name);
    console.table({ before, one, two }, ['cpuSeconds', 'wallSeconds', 'provisionalSeconds', 'peakMegabytes']);
    expect(two.result).toEqual(one.result);
    expect.soft(one.cpuSeconds / before.cpuSeconds).toBeLessThanOrEqual(share);
    expect.soft(one.peakMegabytes).toBeLessThanOrEqual(before.peakMegabytes);
    for (const { provisionalSeconds, wallSeconds } of [one, two])
      expect.soft(provisionalSeconds / wallSeconds).toBeLessThanOrEqual(1 / 5);
    if (availableParallelism() > 1)
      expect.soft(one.wallSeconds / two.wallSeconds).toBeGreaterThanOrEqual(1.7);
  });
});

/** The two releases give their AUC differently, so this one is of their held-out scores, pooled. */
function aucOf(build, table, ...flags) {
  const group = table === 'parkinsons' ? ['--group', 'subject'] : [];
  const { result } = measureBuild(
    build,
    'run',
    externalPath('tables', `${table}.csv`),
    ...group,
    ...flags,
    '--workers',
    1,
  );
  const { predictions, classes, positive } = result;
  const truth = predictions.map((one) => classes.indexOf(one.truth));
  const scores = predictions.map((one) => one.scores);
  return plainAuc({ truth, scores }, positive);
}

describe.skipIf(!hasExternalData)('the answer', () => {
  test.each([1, 0.2])('has no lower AUC on the 16 tables, with %f of the labels', (fraction) => {
    const flags = ['--folds', 5, '--repeats', 1, '--labelled-fraction', fraction];
    const rows = TABLES.map((table) => {
      const [before, now] = BUILDS.map((build) =>
        mean([1, 2].map((seed) => aucOf(build, table, ...flags, '--seed', seed))),
      );
      return { table, before, now };
    });
    const [before, now] = ['before', 'now'].map((when) => mean(rows.map((row) => row[when])));
    console.table([...rows, { table: 'mean', before, now }]);
    expect(before - now).toBeLessThanOrEqual(0.002);
  });

  test('varies no more with the seed', () => {
    const rows = ['parkinsons', 'sonar', 'heart-hungarian', 'meningitis', 'wdbc'].map((table) => {
      const [before, now] = BUILDS.map((build) =>
        Math.sqrt(variance(range(8).map((seed) => aucOf(build, table, '--seed', seed + 1)))),
      );
      return { table, before, now };
    });
    console.table(rows);
    // An SD from eight seeds is itself unsure by a quarter, and the mean of five by about an eighth.
    expect(mean(rows.map(({ before, now }) => now / before))).toBeLessThanOrEqual(1.125);
  });
});
