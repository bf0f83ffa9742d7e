// What a file leaves open only when it is laid beside the dataset that it continues.
import { namesCases, type Column, type Dataset } from '../../data/dataset';
import { dayOf } from '../../data/days';
import { lengthOf } from '../../data/edit-column';
import { idKey } from '../../data/identity';
import { recipeOf } from '../../data/recipe';
import { classKey } from '../../data/spelling';
import type { Question, ReadOptions } from '../../formats/options';
import { valueRulesOf } from '../../formats/remembered-options';
import { profile } from '../../tables/profile';
import { ownerColumns } from './choices';
import { cellTexts, dateOrders } from './match-cases';

const MOST_CANDIDATES = 4;
/** A column with more different values than this is no likely label. */
const MOST_KINDS = 10;

function labelQuestions({ labelName, classes }: Dataset, fresh: readonly Column[]): Question[] {
  const known = new Set(classes.map((name) => classKey(name)));
  const shared = (column: Column) =>
    new Set(cellTexts(column, lengthOf(column)).filter((cell) => cell !== null && known.has(classKey(cell))))
      .size;
  const names = fresh
    .filter((column) => {
      const { whole, distinct } = profile(column);
      if (distinct === 0 || distinct > Math.max(MOST_KINDS, known.size)) return false;
      if (column.type === 'numeric') return whole && (distinct <= known.size || shared(column) > 0);
      return shared(column) > 0 || (column.type === 'categorical' && !namesCases(column.role));
    })
    .map((column) => ({ name: column.name, count: shared(column) }))
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CANDIDATES)
    .map(({ name }) => name);
  if (names.length === 0) return [];
  const answers = [
    ...names.map((label) => ({ text: `"${label}" is the label`, options: { label } })),
    { text: 'The file has no labels', options: { label: null } },
  ];
  return [
    {
      text: `The file lacks the label${labelName ? ` "${labelName}"` : ''}. Is "${names[0]}" the label?`,
      answers,
    },
  ];
}

/** Under another heading, the ids would be a new column: known cases would come twice, and lose their patient. */
function ownerQuestions(
  owner: ReturnType<typeof ownerColumns>[number],
  fresh: readonly Column[],
): Question[] {
  const keysOf = (column: Column) =>
    cellTexts(column, lengthOf(column)).flatMap((cell) => (cell ? idKey(cell) : []));
  const known = new Set(keysOf(owner));
  const found =
    fresh.find((column) => column.type !== 'numeric' && keysOf(column).some((key) => known.has(key))) ??
    fresh.find(({ role }) => namesCases(role));
  if (!found) return [];
  const answers = [
    { text: 'Yes, it is the same column', options: { [owner.role]: found.name } },
    { text: 'No', options: { [owner.role]: null } },
  ];
  return [{ text: `The file lacks "${owner.name}". Is "${found.name}" that column?`, answers }];
}

export function updateQuestions(dataset: Dataset, file: Dataset, given: ReadOptions): Question[] {
  const own = new Map(dataset.columns.map((column) => [column.name, column]));
  const { dayFirst } = valueRulesOf(recipeOf(file.origin).options);
  const dates = file.columns.flatMap((column): Question | [] => {
    const stored = own.get(column.name);
    const date = stored && dateOrders(stored, column, dayFirst).unclear;
    if (!date) return [];
    const answers = [true, false].map((first) => ({
      text: `The ${first ? 'day' : 'month'}: ${dayOf(date, first)}`,
      options: { dayFirst: first },
    }));
    return {
      text: `Column "${column.name}" has the date ${date}. Does the day or the month come first?`,
      answers,
    };
  });
  const lacksLabel = dataset.classes.length > 0 && file.labelName === null && file.classes.length === 0;
  const fresh = file.columns.filter(({ name }) => !own.has(name));
  const owners = ownerColumns(dataset)
    .filter(({ name, role }) => given[role] === undefined && !file.columns.some((one) => one.name === name))
    .flatMap((owner) => ownerQuestions(owner, fresh));
  const labels = lacksLabel && given.label === undefined ? labelQuestions(dataset, fresh) : [];
  return [...owners.slice(0, 1), ...labels, ...dates.slice(0, 1)];
}
