import {
  columnNamed,
  columnWithRole,
  featureColumns,
  type Column,
  type Dataset,
  type DatasetOrigin,
} from '../data/dataset';
import { patientColumn } from '../data/identity';
import { confirmedColumns, recipeOf, withRecipe } from '../data/recipe';
import { InputError } from '../errors';
import type { ReadOptions, Warn } from '../formats/options';
import { namesOf } from '../formats/raw-table';
import {
  mergeOptions,
  missingCodesOf,
  renamingColumns,
  toRemember,
  valueRulesOf,
} from '../formats/remembered-options';
import { remedy } from '../notice';
import { listed } from '../wording';
import { spreadCases, withOneRowEach } from './one-row-each';
import { startName, withGroup, withPatientRules } from './patient-rules';
import { patientEvidence } from './patients';
import { identifyingFeatures, withAges, withIdentifiersSetAside } from './personal';
import { deniedPatients, describePatient } from './questions';

// At a first import, does what the evidence makes plain, and says so. The rest is left to the open questions.

const remembering = (dataset: Dataset, more: ReadOptions): Dataset => ({
  ...dataset,
  origin: withRecipe(dataset.origin, {
    options: mergeOptions(recipeOf(dataset.origin).options, toRemember(more)),
  }),
});

/** Makes the patient that was found the group, and keeps the rule for the next file. */
export function withFoundPatient(dataset: Dataset, warn: Warn): Dataset {
  const found = patientEvidence(dataset).at(0);
  if (!found?.plain || confirmedColumns(dataset.origin, 'known-beforehand').has(found.source)) return dataset;
  const undo = found.rule?.fillDown
    ? remedy('leave those cells empty', 'notFillDown', found.source)
    : remedy('take each row as another person', 'group', false);
  warn(
    `${describePatient(found)} They were taken to be of one patient or slide, and stay in one fold.`,
    undo,
  );
  return remembering({ ...dataset, columns: withGroup(dataset.columns, found.column) }, found.rule ?? {});
}

/** The user has said who the patient is, or that there is none, so no other column is asked about. */
function withOthersDenied(dataset: Dataset, group: string | null): Dataset {
  const id = group === null && patientColumn(dataset)?.name;
  const alone = id ? remembering(dataset, { confirmed: [[id, 'no-patient']] }) : dataset;
  const own = patientColumn(alone)?.name;
  return remembering(alone, {
    confirmed: deniedPatients(patientEvidence(alone).filter(({ source }) => source !== own)),
  });
}

function withCasesJoined(dataset: Dataset, rules: ReadOptions, isFirst: boolean, warn: Warn): Dataset {
  if (rules.oneRowEach === false || (!isFirst && !rules.oneRowEach)) return dataset;
  const patient = patientColumn(dataset);
  if (!patient && rules.oneRowEach && isFirst)
    throw new InputError('One row for each patient needs the column that names them.', {
      remedies: [remedy('name it', 'group')],
    });
  const spread = rules.tests ? undefined : spreadCases(dataset);
  // Rows with ids of their own, such as images, may well be cases.
  const isPlain = spread && spread.apart.length > 0 && (columnWithRole(dataset, 'id') ?? patient) === patient;
  if (!patient || !(rules.oneRowEach || isPlain)) return dataset;
  const tests = rules.tests ?? (spread?.tests ? [spread.tests] : []);
  const joined = withOneRowEach(dataset, tests, !isFirst);
  const wasFeature = new Set(namesOf(featureColumns(dataset)));
  const late = namesOf(
    joined.columns.filter(({ name, role }) => role === 'metadata' && wasFeature.has(name)),
  );
  warn(
    `The ${dataset.rows} rows were joined into one for each "${patient.name}", ${joined.rows} in all, with the first value of each column from before the outcome.${late.length > 0 ? ` Noted only with the outcome, and so not features: ${listed(late)}.` : ''}`,
    remedy('keep each row as a case', 'oneRowEach', false),
  );
  return remembering(joined, { oneRowEach: true, tests });
}

/** The dataset with its patients named as those of `origin` were. */
export const withPatientsOf = (dataset: Dataset, origin: DatasetOrigin) =>
  withPatientRules(dataset, valueRulesOf(recipeOf(origin).options));

/** To make a column a feature by name is to say that it identifies nobody. */
function withStatedFeatures(dataset: Dataset, { roles = [] }: ReadOptions): Dataset {
  const stated = namesOf(identifyingFeatures(dataset)).filter(
    (name) => new Map(roles).get(name) === 'feature',
  );
  return remembering(dataset, { confirmed: stated.map((name) => [name, 'no-identifier']) });
}

/** `given` is what the user said of this file. One that continues a dataset or a model only follows its rules. */
export function settleCases(read: Dataset, given: ReadOptions, isExport: boolean, warn: Warn): Dataset {
  const isFirst = !given.like && !isExport;
  let dataset = isExport ? withPatientRules(read, given) : withPatientsOf(read, read.origin);
  if (given.group !== undefined && !given.like) dataset = withOthersDenied(dataset, given.group);
  if (isFirst) dataset = withFoundPatient(dataset, warn);
  const rules = isExport ? given : valueRulesOf(recipeOf(read.origin).options);
  dataset = withStatedFeatures(withAges(dataset, rules), given);
  if (!isExport) dataset = withIdentifiersSetAside(dataset, given, warn);
  return withCasesJoined(dataset, rules, isFirst, warn);
}

/** Whether a name has the form of those that columns get here, as "Hb (result)" does. */
export const mayBeMade = (name: string) => name.startsWith(startName('')) || / \(.+\)$/.test(name);

/** Applies what the user said of the columns that were made here, and are not in the file. */
export function withMadeColumnsRead(
  settled: Dataset,
  said: ReadOptions,
  isMade: (name: string) => boolean,
): Dataset {
  const { roles, missingIn, notMissingIn, confirmed } = renamingColumns(said, (name) =>
    isMade(name) ? columnNamed(settled, name).name : undefined,
  );
  const dataset = remembering(settled, { missingIn, notMissingIn, confirmed });
  const roleOf = new Map(roles);
  const columns = dataset.columns.map((column): Column => {
    if (!isMade(column.name)) return column;
    const role = roleOf.get(column.name) ?? column.role;
    if (column.type !== 'numeric') return { ...column, role };
    const codes = missingCodesOf(recipeOf(dataset.origin), column.name).map(Number);
    return { ...column, role, values: column.values.map((value) => (codes.includes(value) ? NaN : value)) };
  });
  return { ...dataset, columns };
}
