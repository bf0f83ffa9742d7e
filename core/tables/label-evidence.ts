// Guesses which column, or which one-hot columns, hold the label.
import {
  isCheckboxName,
  isGroupName,
  isIdName,
  isLabelName,
  isLikelyLabelName,
  isRedcap,
  isSexName,
  mentionsLabel,
} from '../data/column-names';
import type { Column } from '../data/dataset';
import type { Findings, Question } from '../formats/options';
import type { RawTable } from '../formats/raw-table';
import { LIMITS } from '../limits';
import { notice, remedy } from '../notice';
import { range, sum } from '../numbers';
import { listed } from '../wording';
import { guessOneHot } from './one-hot';
import { isMaskValue, isTwoValued, isYesNoOutcome, profile } from './profile';

function couldBeLabel(column: Column): boolean {
  const { whole, distinct, present } = profile(column);
  if (column.type === 'numeric') return whole && distinct > 0 && distinct <= 10 && distinct <= present / 2;
  return column.type === 'categorical' && distinct <= LIMITS.classes && distinct < present;
}

/** The free columns that the file declares to be the label, or names so. */
export function namedLabels(table: RawTable, columns: readonly Column[], free: readonly number[]): number[] {
  const tests = [
    (j: number) => table.columns[j].role === 'label',
    (j: number) => isLabelName(columns[j].name) && profile(columns[j]).distinct <= LIMITS.classes,
    (j: number) => isLikelyLabelName(columns[j].name) && couldBeLabel(columns[j]),
  ];
  return tests.map((test) => free.filter(test)).find(({ length }) => length > 0) ?? [];
}

function labelByPosition(
  table: RawTable,
  columns: readonly Column[],
  free: readonly number[],
): number | undefined {
  // A REDCap export ends in form statuses, and nothing in its layout marks an outcome.
  if (isRedcap(columns.map(({ name }) => name))) return undefined;
  const traits = free.filter(
    (j) => table.columns[j].trait && couldBeLabel(columns[j]) && profile(columns[j]).distinct > 1,
  );
  if (traits.length > 0) {
    const plausible = traits.filter((j) => !isSexName(columns[j].name) && !isGroupName(columns[j].name));
    return (
      plausible.find((j) => isYesNoOutcome(columns[j]) || mentionsLabel(columns[j].name)) ?? plausible.at(0)
    );
  }
  const open = free.filter((j) => {
    const { name, type } = columns[j];
    const isKept = type !== 'text' && type !== 'date' && table.columns[j].role === undefined;
    return isKept && !isIdName(name) && !isGroupName(name) && !isCheckboxName(name);
  });
  const [first, last] = [open.at(0), open.at(-1)];
  if (first === undefined || last === undefined) return undefined;
  const worded = open.filter((j) => mentionsLabel(columns[j].name) && couldBeLabel(columns[j]));
  const texts = open.filter((j) => columns[j].type === 'categorical');
  return [
    ...(worded.length === 1 && !texts.includes(last) ? worded : []),
    ...(texts.length === 1 && texts[0] === first ? texts : []),
    last,
    ...(texts.includes(first) || table.columns[first].unnamed ? [first] : []),
  ].find((j) => couldBeLabel(columns[j]) && !isSexName(columns[j].name));
}

/** A row named like a label, too far down to be seen when the layout was guessed. */
function askIfTransposed(table: RawTable, findings: Findings): void {
  const names = table.columns[0].cells();
  const row = new Set(names).size === names.length ? names.findIndex(isLabelName) : -1;
  if (row < 0) return;
  findings.questions.push({
    text: `The row at ${table.place(row)} is named "${names[row]}". Are the samples in columns?`,
    remedies: [remedy('say yes', 'transpose'), remedy('say no', 'transpose', false)],
    answers: [
      { text: 'Samples are in columns', options: { transpose: true } },
      { text: 'Samples are in rows', options: { transpose: false } },
    ],
  });
}

interface Choice {
  readonly taken: ReadonlySet<number>;
  /** The columns that would be features if there were no label. */
  features(): number[];
  readonly mayTranspose: boolean;
}

/** What a column may have in favour of being the label, or against it. A sign outweighs all the lesser ones together. */
const WEIGHTS = {
  declared: 256,
  labelName: 64,
  likelyName: 32,
  outcomeName: 16,
  oneHot: 8,
  // Beside a mask's value, the place of a column of more than two values says little.
  yesNoInPlace: 4,
  maskValue: 2,
  place: 1,
};

type Sign = keyof typeof WEIGHTS;

/** Each column, or set of one-hot columns, with any sign of being the label: the best first, and of equals the last. */
function labelCandidates(
  table: RawTable,
  columns: readonly Column[],
  free: readonly number[],
  { features }: Choice,
) {
  const isMask = (j: number) => table.columns[j].role !== 'label' && isMaskValue(columns[j], columns);
  const open = free.filter((j) => !isMask(j));
  const isNamed = namedLabels(table, columns, open).length > 0;
  const placed = isNamed ? undefined : labelByPosition(table, columns, open);
  const oneHot = isNamed ? [] : guessOneHot(columns, features());
  const signsOf = (j: number): Partial<Record<Sign, boolean>> => {
    const column = columns[j];
    if (isMask(j)) return { maskValue: true };
    if (oneHot.includes(j) || table.columns[j].role === 'ignored') return {};
    return {
      declared: table.columns[j].role === 'label',
      labelName: isLabelName(column.name) && profile(column).distinct <= LIMITS.classes,
      likelyName: isLikelyLabelName(column.name) && couldBeLabel(column),
      outcomeName: !isNamed && !isCheckboxName(column.name) && isYesNoOutcome(column),
      yesNoInPlace: j === placed && isTwoValued(column),
      place: j === placed,
    };
  };
  const scoreOf = (j: number) =>
    sum(Object.entries(signsOf(j)).map(([sign, holds]) => (holds ? WEIGHTS[sign as Sign] : 0)));
  return [
    ...free.toReversed().map((j) => ({ label: [j], score: scoreOf(j) })),
    { label: oneHot, score: oneHot.length > 0 ? WEIGHTS.oneHot : 0 },
  ]
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

export function guessLabel(
  table: RawTable,
  columns: readonly Column[],
  choice: Choice,
  findings: Findings,
): number[] {
  const free = range(columns.length).filter((j) => !choice.taken.has(j));
  if (choice.mayTranspose && columns[0].type === 'text' && namedLabels(table, columns, free).length === 0)
    askIfTransposed(table, findings);
  const [best, ...others] = labelCandidates(table, columns, free, choice);
  if (!best) {
    // It has too many values to be classes, which reading it will say.
    const crowded = free.find(
      (j) =>
        isLabelName(columns[j].name) || (isLikelyLabelName(columns[j].name) && columns[j].type === 'numeric'),
    );
    if (crowded !== undefined && columns[crowded].type === 'numeric') return [crowded];
    if (crowded !== undefined) findings.questions.push(tooManyClasses(columns[crowded]));
    findings.warnings.push(
      notice('No label column was found, so every case is unlabelled.', remedy('name one', 'label')),
    );
    return [];
  }
  const rivals =
    best.score >= WEIGHTS.declared ? others.filter(({ score }) => score >= WEIGHTS.declared) : others;
  // One-hot columns get their notice when they are read.
  if (best.label.length === 1 && (best.score < WEIGHTS.likelyName || rivals.length > 0)) {
    const names = rivals
      .toSorted((a, b) => a.label[0] - b.label[0])
      .map(({ label }) => label.map((j) => `"${columns[j].name}"`).join(' + '));
    const rather = names.length > 0 ? ` rather than ${listed(names)}` : '';
    findings.warnings.push(
      notice(
        `Column "${columns[best.label[0]].name}" was taken as the label${rather}.`,
        remedy('name another', 'label'),
      ),
    );
  }
  return best.label;
}

function tooManyClasses(column: Column): Question {
  return {
    text: `Column "${column.name}" is named like a label, but its ${profile(column).distinct} different values are past the limit of ${LIMITS.classes} classes.`,
    remedies: [remedy('name another label', 'label'), remedy('go without one', 'label', false)],
    answers: [{ text: 'Import without labels', options: { label: null } }],
  };
}
