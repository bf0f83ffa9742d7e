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
import { range } from '../numbers';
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

function tooManyClasses(column: Column): Question {
  return {
    text: `Column "${column.name}" is named like a label, but its ${profile(column).distinct} different values are past the limit of ${LIMITS.classes} classes.`,
    remedies: [remedy('name another label', 'label'), remedy('go without one', 'label', false)],
    answers: [{ text: 'Import without labels', options: { label: null } }],
  };
}

interface Guess {
  /** One column, or those of a one-hot label. */
  readonly label: readonly number[];
  /** What else could be the label. */
  readonly rivals: readonly (readonly number[])[];
}

interface Choice {
  readonly taken: ReadonlySet<number>;
  /** The columns that would be features if there were no label. */
  features(): number[];
  readonly mayTranspose: boolean;
}

/** In order: a label's name, one-hot columns that no outcome beats, a label's place, an outcome's name, a mask's value. */
function bestGuess(
  table: RawTable,
  columns: readonly Column[],
  free: readonly number[],
  { features }: Choice,
): Guess {
  const declared = free.filter((j) => table.columns[j].role === 'label');
  const maskValues = free.filter((j) => !declared.includes(j) && isMaskValue(columns[j], columns));
  const others = free.filter((j) => !maskValues.includes(j));
  const named = namedLabels(table, columns, others);
  const outcomes = others.filter((j) => !isCheckboxName(columns[j].name) && isYesNoOutcome(columns[j]));
  const likely = others.filter((j) => isLikelyLabelName(columns[j].name) && couldBeLabel(columns[j]));
  const choosing = (
    label: number | undefined,
    rivals: readonly number[],
    set: readonly number[] = [],
  ): Guess => ({
    label: label === undefined ? [] : [label],
    rivals: [...new Set([...rivals, ...maskValues])]
      .filter((j) => j !== label)
      .map((j) => [j])
      .concat(set.length > 0 ? [[...set]] : []),
  });
  if (declared.length > 0) return choosing(declared.at(-1), declared);
  if (named.length > 0) return choosing(named.at(-1), [...named, ...likely]);

  const oneHot = guessOneHot(columns, features());
  const outside = outcomes.filter((j) => !oneHot.includes(j));
  if (oneHot.length > 0)
    return outside.length > 0
      ? choosing(outside.at(-1), outside, oneHot)
      : { ...choosing(undefined, []), label: oneHot };

  const placed = labelByPosition(table, columns, others);
  const candidates = placed === undefined ? outcomes : [placed, ...outcomes];
  if (maskValues.length === 0) return choosing(placed ?? outcomes.at(-1), candidates);
  const isYesNo = placed !== undefined && isTwoValued(columns[placed]);
  return choosing(outcomes.at(-1) ?? (isYesNo ? placed : maskValues[0]), candidates);
}

export function guessLabel(
  table: RawTable,
  columns: readonly Column[],
  choice: Choice,
  findings: Findings,
): number[] {
  const free = range(columns.length).filter((j) => !choice.taken.has(j));
  const named = namedLabels(table, columns, free);
  if (named.length === 0 && choice.mayTranspose && columns[0].type === 'text')
    askIfTransposed(table, findings);
  const { label, rivals } = bestGuess(table, columns, free, choice);
  if (label.length === 0) {
    const crowded = free.find((j) => isLabelName(columns[j].name));
    if (crowded !== undefined) findings.questions.push(tooManyClasses(columns[crowded]));
    findings.warnings.push(
      notice('No label column was found, so every case is unlabelled.', remedy('name one', 'label')),
    );
    return [];
  }
  const isPlain = named.includes(label[0]) && rivals.length === 0 && !isMaskValue(columns[label[0]], columns);
  // One-hot columns get their notice when they are read.
  if (label.length === 1 && !isPlain) {
    const names = rivals.map((set) => set.map((j) => `"${columns[j].name}"`).join(' + '));
    const rather = names.length > 0 ? ` rather than ${listed(names)}` : '';
    findings.warnings.push(
      notice(
        `Column "${columns[label[0]].name}" was taken as the label${rather}.`,
        remedy('name another', 'label'),
      ),
    );
  }
  return [...label];
}
