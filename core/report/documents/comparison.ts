import { cautioned, changesVerdict, prefixed } from '../../cautions';
import { settingsInUse, settingTitle, type Spec } from '../../experiment/planning/spec';
import type { ComparedRun } from '../../experiment/results/compare';
import { groupBy } from '../../group-by';
import { counted, listed, percent } from '../../wording';
import { curveCharts } from '../charts/performance-charts';
import {
  cautionBox,
  choice,
  figures,
  folded,
  halves,
  paragraph,
  subsection,
  table,
  type Blocks,
} from '../document';
import { gainCell } from '../sections/cells';
import { metricsTable } from '../sections/performance';
import { shownSettings, valueTitle } from '../sections/settings';

export type NamedRun = ComparedRun & { readonly title: string };

function pairTable(runs: readonly NamedRun[]): Blocks {
  const rows = runs.flatMap(({ title, pairs }) =>
    pairs.map(({ aucGain, onTest, sharedFeatures }, first) => [
      `${title} against ${runs[first].title}`,
      aucGain ? (onTest ? 'The test set' : 'Cross-validation') : '–',
      aucGain ? gainCell(aucGain) : 'No test, as their cases, labels or releases differ.',
      percent(sharedFeatures),
    ]),
  );
  const note = `The gain in AUC is paired case by case (DeLong), and needs the same cases and labels.${rows.length > 1 ? ' It is not adjusted for the number of pairs.' : ''}`;
  return table('Is one better?', ['Pair', 'Measured on', 'AUC', 'Features shared'], rows, {
    note,
    figuresFrom: 3,
  });
}

function differences(runs: readonly NamedRun[]): Blocks {
  const titles = runs.map(({ title }) => title);
  const valuesOf = (name: keyof Spec) =>
    runs.map(({ spec }) => (settingsInUse(spec).includes(name) ? valueTitle(name, spec[name]) : 'Not set'));
  const differing = [...new Set(runs.flatMap(({ spec }) => shownSettings(spec)))].filter(
    (name) => new Set(valuesOf(name)).size > 1,
  );
  const used = runs.map(({ predictors }) => new Set(predictors));
  const users = (name: string) => used.filter((own) => own.has(name)).length;
  const predictors = [...new Set(runs.flatMap((run) => run.predictors))].sort((a, b) => users(b) - users(a));
  const tables = [
    table(
      'Settings that differ',
      ['Setting', ...titles],
      differing.map((name) => [settingTitle(name), ...valuesOf(name)]),
    ) ?? paragraph('The settings are the same.'),
    table(
      'Features of the final models',
      ['Feature', ...titles],
      predictors.map((name) => [
        name,
        ...used.map((own, colour) => (own.has(name) ? [{ text: 'Used', colour }] : 'No')),
      ]),
    ),
  ];
  return runs.length > 2 ? tables : halves(tables);
}

/** Each caution once, after the runs that have it. */
function sharedCautions(runs: readonly NamedRun[]) {
  const all = runs.flatMap(({ title, cautions }) => cautions.map((caution) => ({ title, caution })));
  return [...groupBy(all, ({ caution }) => caution.text).values()].flatMap((own) =>
    prefixed(listed(own.map(({ title }) => title)), [own[0].caution]),
  );
}

export function comparisonBlocks(runs: readonly NamedRun[]): Blocks {
  const differ = (field: 'dataHash' | 'positive') => new Set(runs.map((run) => run[field])).size > 1;
  const allTested = runs.every(({ test }) => test);
  const models = runs.map((run, ink) => ({ ...run, ...(allTested && run.test), name: run.title, ink }));
  const named = runs.map((run, colour) => ({ ...run, name: [{ text: run.title, colour }] }));
  const tested = named.flatMap(({ name, test }) => (test ? { ...test, name } : []));
  const curves = [...new Set(models.flatMap((run) => run.curves.map((own) => own.class)))].map((name) => ({
    name,
    blocks: () => figures(curveCharts(name, models, [])),
  }));
  const cautions = sharedCautions(runs);
  const lesser = cautions.filter((one) => !changesVerdict(one));
  return [
    cautionBox([
      ...cautioned(
        'other-label',
        differ('dataHash') &&
          'These runs did not see the same data and labels, so a difference may come from those and not from the settings.',
        differ('positive') &&
          'Their positive classes differ, so their sensitivities and specificities do not mean the same.',
      ),
      ...cautions.filter(changesVerdict),
    ]),
    pairTable(runs),
    folded(counted(lesser.length, 'further caution'), cautionBox(lesser)),
    tested.length > 0 ? metricsTable('On the test set', 'Run', tested) : null,
    metricsTable('Cross-validated', 'Run', named),
    subsection(
      allTested ? 'Curves on the test set' : 'Cross-validated curves',
      curves.length > 1 ? choice('Curves for', curves) : curves[0]?.blocks(),
    ),
    differences(runs),
  ];
}
