import { currentCases } from '../data/current-cases';
import { featureColumns, type Dataset } from '../data/dataset';
import { patientColumn } from '../data/identity';
import { doubtfulClasses, missingCodesIn } from '../data/missing-codes';
import { recipeOf, type Confirmation } from '../data/recipe';
import { classKey } from '../data/spelling';
import { InputError } from '../errors';
import type { Question, ReadOptions } from '../formats/options';
import { valueRulesOf } from '../formats/remembered-options';
import { groupBy } from '../group-by';
import { remedy, textsOf, type Notice } from '../notice';
import { countCodes } from '../numbers';
import { counted, listed, percent } from '../wording';
import { hindsightEvidence, type Hindsight } from './hindsight';
import { spreadCases } from './one-row-each';
import { PATIENT_SIGNS, patientEvidence, type PatientEvidence } from './patients';
import { identifyingFeatures } from './personal';

// The open questions of a dataset. No run starts while there is one, and each answer is kept in the recipe.

export interface OpenQuestion extends Question {
  readonly code: keyof typeof EVIDENCE;
  readonly column: string;
}

type Asked = Omit<OpenQuestion, 'code'>;

/** More columns than this are asked about together. */
const MOST_ASKED_SINGLY = 3;

const quoted = (names: readonly string[]) =>
  listed(
    names.map((name) => `"${name}"`),
    6,
  );

/** The options that make a finding the table's patient. */
export const asPatient = ({ source, rule }: PatientEvidence): ReadOptions => ({
  ...rule,
  ...(!rule?.nameStart && !rule?.patientFrom && { group: source }),
});

export function describePatient({ source, rule, signs }: PatientEvidence): string {
  const rows = rule?.nameStart
    ? `Rows whose "${source}" starts alike`
    : rule?.fillDown
      ? `Column "${source}" is typed only now and then. The rows under each of its values`
      : `Rows with the same "${rule?.patientFrom?.[0].join('" and "') ?? source}"`;
  return `${rows} ${signs
    .slice(0, 2)
    .map((sign) => PATIENT_SIGNS[sign])
    .join(' and ')}.`;
}

export const deniedPatients = (found: readonly PatientEvidence[]) =>
  found.map(({ source, rule }): Confirmation => [source, rule?.fillDown ? 'not-filled' : 'no-patient']);

function patientQuestions(dataset: Dataset): Asked[] {
  const found = patientEvidence(dataset);
  if (found.length === 0) return [];
  const [{ source, rule }] = found;
  const present = patientColumn(dataset)?.name;
  const [[, words] = []] = rule?.nameStart ?? [];
  const goal = 'keep them together';
  const yes = rule?.patientFrom
    ? remedy(goal, 'patientFrom', rule.patientFrom[0].join())
    : words === undefined
      ? remedy(goal, rule ? 'fillDown' : 'group', source)
      : remedy(goal, 'nameStart', `${source}=${words}`);
  const apart = 'take them as different people';
  const no = rule?.fillDown ? remedy(apart, 'notFillDown', source) : remedy(apart, 'group', present ?? false);
  return [
    {
      column: source,
      text: `${describePatient(found[0])} Are they of one patient or slide? If so, they must stay in one fold, or the result will look too good.`,
      remedies: [yes, no],
      answers: [
        { text: 'Yes, keep them together', options: asPatient(found[0]) },
        {
          text: 'No, they are different people',
          options: { confirmed: deniedPatients(found.filter((one) => one.source === source)) },
        },
      ],
    },
  ];
}

function layoutQuestions(dataset: Dataset, { oneRowEach }: ReadOptions): Asked[] {
  const spread = oneRowEach === undefined && spreadCases(dataset);
  if (!spread) return [];
  const { apart, tests } = spread;
  const cause = tests
    ? `Each patient has a row for each "${tests[0]}", with its "${tests[1]}".`
    : `The outcome is on another row of each patient than ${quoted(apart)}.`;
  return [
    {
      column: tests?.[0] ?? apart[0],
      text: `${cause} Is each patient one case? A model sees one row at a time.`,
      remedies: [
        remedy('make one row for each patient', 'oneRowEach'),
        remedy('keep each row as a case', 'oneRowEach', false),
      ],
      answers: [
        { text: 'Make one row for each patient', options: { oneRowEach: true } },
        { text: 'Keep each row as a case', options: { oneRowEach: false } },
      ],
    },
  ];
}

function classQuestions({ classes, labels, labelName }: Dataset, { notMissing = [] }: ReadOptions): Asked[] {
  const counts = countCodes(labels, classes.length);
  const kept = new Set(notMissing.map((name) => classKey(name)));
  return doubtfulClasses(classes.filter((_, at) => counts[at] > 1))
    .filter((name) => !kept.has(classKey(name)))
    .map((name) => ({
      column: labelName ?? '',
      text: `Does the label "${name}" mean that the outcome is not known?`,
      remedies: [
        remedy(`read "${name}" as unlabelled`, 'unlabelled', name),
        remedy('keep it as a class', 'notMissing', name),
      ],
      answers: [
        { text: 'Yes, those cases are unlabelled', options: { unlabelled: [name] } },
        { text: 'No, it is a class', options: { notMissing: [name] } },
      ],
    }));
}

function describeHindsight({ column, sign, accuracy }: Hindsight): string {
  const right = `its balanced accuracy is ${percent(accuracy)}`;
  if (sign === 'one-sided')
    return `Column "${column}" has an entry for many cases of one class that the other class never has, as a treatment or a cause of death would.`;
  if (sign === 'time') return `Column "${column}" looks like follow-up time, which ends with the outcome.`;
  if (sign === 'spread')
    return `Column "${column}" alone tells the classes apart, and is spread as follow-up times are.`;
  return sign === 'values'
    ? `Column "${column}" alone all but settles the label: ${right}.`
    : `Whether "${column}" is empty all but settles the label: ${right}.`;
}

function hindsightQuestion(cause: string, columns: readonly string[]): Asked {
  const [it, is] = columns.length > 1 ? ['them', 'Are they'] : ['it', 'Is it'];
  return {
    column: columns[0],
    text: `${cause} ${is} known when the prediction is made?`,
    remedies: [
      remedy(`leave out ${quoted(columns)}`, 'ignore', columns.join()),
      remedy(`learn from ${it}`, 'feature', columns.join()),
    ],
    answers: [
      { text: `No, leave ${it} out`, options: { roles: columns.map((name) => [name, 'metadata']) } },
      {
        text: `Yes, learn from ${it}`,
        options: { confirmed: columns.map((name) => [name, 'known-beforehand']) },
      },
    ],
  };
}

function hindsightQuestions(dataset: Dataset): Asked[] {
  const found = hindsightEvidence(dataset);
  if (found.length <= MOST_ASKED_SINGLY)
    return found.map((one) => {
      const asked = hindsightQuestion(describeHindsight(one), [one.column]);
      if (one.sign !== 'time') return asked;
      const [leftOut, learned] = asked.answers;
      return {
        ...asked,
        remedies: [remedy('predict the event by a time', 'time', one.column), ...(asked.remedies ?? [])],
        answers: [{ ...leftOut, text: 'No, it is follow-up: predict the event within a time' }, learned],
      };
    });
  const columns = found.map(({ column }) => column);
  return [
    hindsightQuestion(
      `Each of ${counted(columns.length, 'column')} all but settles the label, or looks like follow-up time: ${quoted(columns)}.`,
      columns,
    ),
  ];
}

function codeQuestions(dataset: Dataset, { notMissing = [], notMissingIn = [] }: ReadOptions): Asked[] {
  const real = new Set(notMissingIn.map(String));
  const found = featureColumns(currentCases(dataset))
    .flatMap((column) =>
      column.type === 'numeric' && !column.info
        ? missingCodesIn(column).map((code): [string, string] => [column.name, String(code)])
        : [],
    )
    .filter((pair) => !notMissing.includes(pair[1]) && !real.has(String(pair)));
  return [...groupBy(found, ([, code]) => code)].map(([code, pairs]) => ({
    column: pairs[0][0],
    text: `${code} lies far from the other values of ${quoted(pairs.map(([name]) => name))}. Does it mean missing?`,
    remedies: [
      remedy(
        `read ${code} as missing${pairs.length > 1 ? ' in one column' : ''}`,
        'missingIn',
        pairs[0].join('='),
      ),
      ...(pairs.length > 1 ? [remedy('say so for every column', 'missing', code)] : []),
      remedy('keep it as a value', 'notMissing', code),
    ],
    answers: [
      { text: 'Yes, it is missing', options: { missingIn: pairs } },
      { text: 'No, it is a real value', options: { notMissingIn: pairs } },
    ],
  }));
}

function identifierQuestions(dataset: Dataset): Asked[] {
  return identifyingFeatures(dataset).map(({ name, holds }) => ({
    column: name,
    text: `Column "${name}" is a feature, but seems to hold ${holds}. Does it identify people?`,
    remedies: [remedy('leave it out', 'ignore', name), remedy('learn from it', 'feature', name)],
    answers: [
      { text: 'Yes, leave it out', options: { roles: [[name, 'metadata']] } },
      { text: 'No, learn from it', options: { confirmed: [[name, 'no-identifier']] } },
    ],
  }));
}

/** Every kind of evidence, in the order in which it is asked about. Programs may rely on these codes. */
const EVIDENCE = {
  patient: patientQuestions,
  identifier: identifierQuestions,
  'one-row-each': layoutQuestions,
  'unknown-label': classQuestions,
  'missing-code': codeQuestions,
  'known-beforehand': hindsightQuestions,
};

/** Excluded cases give no evidence, so a test set's labels are withheld by excluding it. */
export function openQuestions(dataset: Dataset): OpenQuestion[] {
  const answered = valueRulesOf(recipeOf(dataset.origin).options);
  return (Object.keys(EVIDENCE) as OpenQuestion['code'][]).flatMap((code) =>
    EVIDENCE[code](dataset, answered).map((question) => ({ ...question, code })),
  );
}

/** Each question with the ways to answer it. */
export function refusalFor(questions: readonly Notice[]): InputError {
  const shown = questions.slice(0, 5);
  return new InputError(textsOf(shown).join('\n'), {
    remedies: shown.flatMap(({ remedies = [] }) => remedies),
  });
}
