import type { ExperimentInfo } from '@core/contract/experiments';
import { halves } from '@core/report/document';
import { factsTable, settingsTable } from '@core/report/sections/settings';
import type { StudyResult } from '@core/studies/result';
import { formatCount } from '@core/wording';
import { formatDuration } from '../format';

/** Where an experiment's labels came from, and how long it took. */
export function originFacts({
  provenance: { labelSources, accepted },
  createdAt,
  finishedAt,
}: ExperimentInfo): string[][] {
  const tallied = (counts: readonly { name: string; count: number }[]) =>
    counts.map(({ name, count }) => `${name}: ${formatCount(count)}`).join(', ') || 'None';
  return [
    ['Labels by basis', tallied(labelSources.basis)],
    ['Labels by reader', tallied(labelSources.reader)],
    ['Labels by queue', tallied(labelSources.queue)],
    [
      'Accepted suggestions',
      accepted.count === 0
        ? 'None'
        : `${formatCount(accepted.count)}, counted as ${accepted.used ? 'labels' : 'unlabelled'}`,
    ],
    [
      'From start to end',
      finishedAt ? formatDuration((Date.parse(finishedAt) - Date.parse(createdAt)) / 1000) : 'Not ended',
    ],
  ];
}

/** The settings of an experiment that is no finished run. A finished study gives those that it ran with. */
export const settingBlocks = (experiment: ExperimentInfo, ran?: StudyResult) =>
  halves(
    settingsTable(ran ? { kind: 'study', spec: ran.study } : experiment, ran?.retiredSettings),
    factsTable('Data and labels', [['Consilium version', experiment.appVersion], ...originFacts(experiment)]),
  );
