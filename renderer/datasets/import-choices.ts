import type { ColumnRole } from '@core/data/dataset';
import { firstColours } from '@core/data/positive-class';
import { withRecipe } from '@core/data/recipe';
import type { ReadOptions } from '@core/formats/options';
import type { ImportPreview } from '@core/tables/read-table';

const LISTS = [
  'missing',
  'notMissing',
  'missingIn',
  'notMissingIn',
  'unlabelled',
  'roles',
  'types',
  'ticks',
  'scale',
  'fillDown',
  'confirmed',
] as const;

const NO_OUTCOME_CHOICES: ReadOptions = { cutPoint: undefined, event: undefined };

export const NO_COLUMN_CHOICES: ReadOptions = {
  label: undefined,
  id: undefined,
  group: undefined,
  roles: undefined,
  types: undefined,
  oneHot: undefined,
  ticks: undefined,
  scale: undefined,
  missingIn: undefined,
  notMissingIn: undefined,
  fillDown: undefined,
  nameStart: undefined,
  patientFrom: undefined,
  ageFrom: undefined,
  confirmed: undefined,
  oneRowEach: undefined,
  ...NO_OUTCOME_CHOICES,
};

/** Lists grow, since one question's answer must not undo another's. */
export function withAnswer(options: ReadOptions, answer: ReadOptions): ReadOptions {
  const lists = LISTS.flatMap((key) =>
    answer[key] ? [[key, [...(options[key] ?? []), ...answer[key]]]] : [],
  );
  return { ...options, ...answer, ...Object.fromEntries(lists) };
}

/** Gives a column a role, and takes from it whichever it had. `oneHot` adds it to the label's columns. */
export function withRole(
  options: ReadOptions,
  preview: ImportPreview,
  name: string,
  role: ColumnRole | 'label' | 'oneHot',
): ReadOptions {
  const next = { ...options, roles: (options.roles ?? []).filter(([column]) => column !== name) };
  const had = preview.labelNames.includes(name)
    ? 'label'
    : preview.columns.find((column) => column.name === name)?.role;
  if (had === 'label' || had === 'id' || had === 'group') next[had] = null;
  const otherLabels = preview.labelNames.filter((column) => column !== name);
  if (had === 'label') next.oneHot = otherLabels.length > 0 ? otherLabels : undefined;
  if (role === 'oneHot') {
    // A label of one column that was only guessed is no part of the set.
    const isSet = options.oneHot !== undefined || preview.labelNames.length > 1 || had === 'label';
    return { ...next, label: undefined, oneHot: [...(isSet ? otherLabels : []), name] };
  }
  if (role === 'label')
    return { ...next, ...NO_OUTCOME_CHOICES, label: name, oneHot: undefined, allZero: undefined };
  if (role === 'id' || role === 'group') return { ...next, [role]: name };
  return { ...next, roles: [...next.roles, [name, role]] };
}

/** What is said of one column, in place of what was said of it before. */
export function withEntries<Value>(
  entries: readonly [string, Value][] = [],
  name: string,
  values: readonly Value[],
): [string, Value][] {
  return [
    ...entries.filter(([column]) => column !== name),
    ...values.map((value): [string, Value] => [name, value]),
  ];
}

/** The class counts of a preview, in the colours that the classes will get. */
export function classParts({
  classes,
  unlabelled,
  event,
}: Pick<ImportPreview, 'classes' | 'unlabelled'> & Partial<Pick<ImportPreview, 'event'>>) {
  const colours = firstColours(
    classes.map(([name]) => name),
    classes.map(([, count]) => count),
    { origin: withRecipe({}, { options: { event: event?.name } }) },
  );
  return [
    ...classes.map(([name, count], index) => ({ name, count, colour: colours[index] })),
    { name: 'unlabelled', count: unlabelled },
  ];
}

export const toggled = <Item>(items: readonly Item[] = [], item: Item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
