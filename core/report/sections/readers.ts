import { formatEstimate, formatKappa } from '../../evaluation/wording';
import type { ReaderBesideModel, Share } from '../../labelling/reader-accuracy';
import { counted, formatCount } from '../../wording';
import { detail, lead, paragraph, subsection, table, unfilled, type Block, type Text } from '../document';
import { cite } from '../references';
import type { ReportContext } from '../study-details';
import { withDetail } from './cells';

const SOURCES = [
  ['basis', 'Basis'],
  ['reader', 'Reader'],
  ['queue', 'Queue'],
] as const;

export function labelsAndReaders({ provenance }: ReportContext): Block[] {
  const sources = SOURCES.flatMap(([key, title]) =>
    (provenance?.labelSources[key] ?? []).map(({ name, count }, i) => [
      i === 0 ? title : '',
      name,
      formatCount(count),
    ]),
  );
  const pairs = (provenance?.agreement ?? []).map(({ readers, kappa, cases }) => [
    readers,
    formatKappa(kappa),
    formatCount(cases),
  ]);
  return subsection(
    'Labels and readers',
    table('Where the labels came from', ['Counted by', 'Source', 'Labels'], sources) ??
      lead('Label sources', unfilled('Who gave the labels, and on what basis.')),
    table('Agreement between readers', ['Readers', 'Kappa', 'Cases'], pairs, {
      note: `Kappa ${cite('Cohen 1960')} is 1 for full agreement and 0 for chance.`,
    }) ?? paragraph('No agreement between readers is on record.'),
    table(
      'Agreement among all readers',
      ['Readers', 'Statistic', 'Value', 'Cases'],
      (provenance?.panel ?? []).map(({ readers, statistic, figure, cases }) => [
        readers,
        statistic,
        figure,
        formatCount(cases),
      ]),
      {
        note: 'Alpha rests on the cases that two or more read, and kappa on those that all read. Intervals are by jackknife.',
      },
    ),
  );
}

export const shareCell = ({ estimate, right, of }: Share): Text => [
  formatEstimate(estimate),
  detail(`${formatCount(right)} of ${formatCount(of)}`),
];

export const readersTable = (readers: readonly ReaderBesideModel[], finding: string) =>
  table(
    `Readers beside the model, for “${finding}”`,
    ['Reader', 'Reader’s sensitivity', 'Model’s sensitivity', 'Reader’s specificity', 'Model’s specificity'],
    readers.map(({ reader, own, model, undecided }) => [
      withDetail(reader, undecided > 0 && `undecided on ${counted(undecided, 'more case')}`),
      ...[own.sensitivity, model.sensitivity, own.specificity, model.specificity].map(shareCell),
    ]),
    {
      figuresFrom: 1,
      note: 'On the cross-validated cases that the reader gave a class and that have a reference standard, with 95% intervals. The reads are today’s.',
    },
  );
