// What the Review tab says of the readers, as a document.
import type { ClassInfo } from '@core/contract/datasets';
import type { ReviewSummary } from '@core/contract/review';
import { positiveClass } from '@core/data/positive-class';
import { formatKappa } from '@core/evaluation/wording';
import { formatCoefficient } from '@core/labelling/kappa';
import { operatingPoint, type ReaderScore } from '@core/labelling/reader-accuracy';
import type { PanelAgreement, ReaderAgreement } from '@core/labelling/reader-agreement';
import { sum } from '@core/numbers';
import { choice, paragraph, strong, subsection, table, type Blocks } from '@core/report/document';
import { shareCell } from '@core/report/sections/readers';
import { counted, formatCount, listed, percent } from '@core/wording';

const TALLIES = [
  ['labelled', 'Gave a class'],
  ['unsure', 'Unsure'],
  ['excluded', 'Excluded'],
  ['notes', 'Notes'],
  ['sighted', 'Saw other labels'],
  ['repeated', 'Read again'],
  ['stale', 'Values changed since'],
] as const;

const panelBlocks = ({ readers, alpha, fleiss }: PanelAgreement) =>
  subsection(
    `All ${readers.length} readers: ${listed(readers)}`,
    paragraph(
      alpha
        ? `Krippendorff's alpha is ${formatCoefficient(alpha)}, on the ${counted(alpha.cases, 'case')} that two or more of them read.`
        : "Krippendorff's alpha is undefined, as they all used one and the same class.",
      fleiss &&
        `Fleiss's kappa is ${formatCoefficient(fleiss)}, on the ${counted(fleiss.cases, 'case')} that all of them read.`,
    ),
  );

const accuracyTable = (scores: readonly ReaderScore[], finding: number) =>
  table(
    'Readers against the reference standard',
    ['Reader', 'Sensitivity', 'Specificity', 'Undecided'],
    scores.map((score) => {
      const { sensitivity, specificity, undecided } = { ...score, ...operatingPoint(score, finding) };
      return [score.reader, shareCell(sensitivity), shareCell(specificity), formatCount(undecided)];
    }),
    {
      figuresFrom: 1,
      note: 'The reference is a label that rests on histopathology, or on a consensus other than the adjudication of these reads. Intervals are 95%. Undecided cases are left out of both figures.',
    },
  );

/** The likeliest finding comes first. */
function accuracyBlocks(scores: readonly ReaderScore[], names: string[]): Blocks {
  const counts = names.map((_, index) => sum(scores.map((score) => sum(score.table[index]))));
  const usual = names.length < 2 ? 0 : (positiveClass(names, counts, null) ?? 0);
  const options = names.map((name, finding) => ({ name, blocks: () => accuracyTable(scores, finding) }));
  return choice('Finding', [options[usual], ...options.toSpliced(usual, 1)]);
}

function agreementBlocks(agreement: ReaderAgreement, classes: readonly ClassInfo[]): Blocks {
  const { table: counts, cases, agreed, kappa, firstReader, secondReader } = agreement;
  const unvarying = [
    counts.some((row) => sum(row) === cases) && firstReader,
    counts.some((_, column) => sum(counts.map((row) => row[column])) === cases) && secondReader,
  ].filter(Boolean);
  return subsection(
    `${firstReader} and ${secondReader}`,
    paragraph(
      `They agree on ${formatCount(agreed)} of ${counted(cases, 'case')} (${percent(agreed / cases)}).`,
      kappa
        ? `Cohen's kappa is ${formatKappa(kappa)}.`
        : `Cohen's kappa cannot be given, as ${unvarying.join(' and ')} used only one class.`,
    ),
    table(
      `${firstReader} against ${secondReader}`,
      [`${firstReader} ↓ ${secondReader} →`, ...classes.map(({ name }) => name)],
      classes.map(({ name, colour }, first) => [
        // A name within the chip would be cut short.
        [{ text: '', colour }, name],
        ...counts[first]
          .map(formatCount)
          .map((count, second) => (first === second ? [strong(count)] : count)),
      ]),
      {
        figuresFrom: 1,
        note: 'Kappa is 1 for full agreement, and 0 for no more than chance gives. It compares the two reads as they were given, before any adjudication. Cases that either reader left without a class do not count.',
      },
    ),
  );
}

export function reviewBlocks(summary: ReviewSummary, classes: readonly ClassInfo[]): Blocks {
  /** The classes and the figures arrive apart, so for a moment after a merge they may not fit. */
  const fits = (figures: { table: number[][] }) => figures.table.length === classes.length;
  const scores = summary.scores.filter(fits);
  const names = classes.map(({ name }) => name);
  const tallies = TALLIES.filter(
    ([tally], place) => place < 4 || summary.readers.some((one) => one[tally] > 0),
  );
  return [
    summary.panel && panelBlocks(summary.panel),
    scores.length > 0 && accuracyBlocks(scores, names),
    table(
      'Second reads',
      ['Reader', ...tallies.map(([, title]) => title)],
      summary.readers.map((one) => [one.reader, ...tallies.map(([tally]) => formatCount(one[tally]))]),
      {
        figuresFrom: 1,
        note: 'Exclusions wait in Adjudication, and doubts in the Unsure queue. Only a reader’s first read of a case counts towards a figure, and only if no other label was in view.',
      },
    ),
    summary.agreements.filter(fits).map((agreement) => agreementBlocks(agreement, classes)),
  ];
}
