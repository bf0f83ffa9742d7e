// What a correction does to a table. Only the columns that it needs are read, and only those that change are made anew.
import { currentColumn, currentCount, isCurrent } from '../data/current-cases';
import {
  cellValue,
  namesCases,
  textColumn,
  type Column,
  type ColumnRole,
  type Dataset,
} from '../data/dataset';
import { asText, levelSpeller, withCells } from '../data/edit-column';
import { patientColumn, sameId } from '../data/identity';
import { saysLost } from '../data/missing-codes';
import { numberIn } from '../data/number-text';
import { recipeOf, withRecipe, type Recipe } from '../data/recipe';
import { looseKey } from '../data/spelling';
import { SURROUNDINGS_COLUMN } from '../data/surroundings';
import { unitOfName } from '../data/units';
import { InputError } from '../errors';
import { withPatientRules } from '../evidence/patient-rules';
import type { Cell } from '../formats/csv';
import {
  mergeOptions,
  missingCodesOf,
  renamingColumns,
  toRemember,
  valueRulesOf,
} from '../formats/remembered-options';
import { range } from '../numbers';
import { cutPointQuestion, labelsBeside, type Labels } from '../tables/labels';
import { unified } from '../tables/typing';
import { counted, listed } from '../wording';
import { asNumbers, typedCell } from './cells';
import type { CellEdit } from './change-details';
import type { Correction, CorrectionOf, CorrectionQuestion } from './correction';

type Described = Pick<Column, 'name' | 'role' | 'type' | 'info'>;
type Table<Item> = Pick<Dataset, 'rows' | 'origin' | 'removed'> & { readonly columns: readonly Item[] };

export interface CorrectionTarget<Unread extends Described> extends Table<Unread> {
  read(column: Unread): Column;
  caseName(row: number): string;
  /** Whether the column follows from an image, and so cannot be typed over. */
  isMeasured(column: Described): boolean;
  readonly labelName: string | null;
  /** Each case's class, or null. */
  labels(): (string | null)[];
}

export interface CorrectionPlan<Unread> {
  readonly table: Table<Unread | Column>;
  readonly summary: string;
  readonly edits?: CellEdit[];
  readonly removed?: number[];
  /** The classes whose cases lose their label. */
  readonly unlabelled?: string[];
  /** The labels that take the place of the dataset's. */
  readonly relabelled?: Labels & { readonly name: string };
}

/** Null if there is nothing to change. */
type Planned<Unread> = CorrectionPlan<Unread> | CorrectionQuestion | null;

const TYPE_WORDS = { numeric: 'numbers', categorical: 'categories', date: 'dates', text: 'free text' };
const roleWord = (role: ColumnRole) => (role === 'id' ? 'case id' : role);

const shown = (cell: Cell) =>
  cell === null ? 'missing' : typeof cell === 'string' ? `"${cell}"` : String(cell);
const quoted = (texts: readonly string[]) => listed(texts.map(shown), 5);

function asCategories(column: Column): Column {
  const text = asText(column, 'categorical');
  const { cells } = unified(range(text.codes.length).map((row) => text.levels[text.codes[row]] ?? null));
  return withCells(text, cells.length, new Map(cells.entries()));
}

function withMissingCodes(recipe: Recipe, column: string, codes: readonly string[]): Recipe {
  const others = (valueRulesOf(recipe.options).missingIn ?? []).filter(([name]) => name !== column);
  const options = mergeOptions(
    { ...recipe.options, missingIn: others },
    { missingIn: codes.map((code) => [column, code]) },
  );
  return { ...recipe, options };
}

function requirePresent({ rows, removed }: Table<unknown>, wanted: readonly number[]): void {
  if (!wanted.every(isCurrent({ rows, removed }))) throw new InputError('That case is not in the dataset.');
}

const CONFIRMED_WORDS = {
  'known-beforehand': 'is known when the prediction is made',
  'no-patient': 'does not name the patient',
  'not-filled': 'is truly empty where it is',
  identifier: 'identifies people',
  'no-identifier': 'identifies nobody',
};

const OF_THE_LABEL = ['oneHot', 'allZero', 'cutPoint', 'event'];

class Draft<Unread extends Described> {
  private readonly columns: (Unread | Column)[];
  private recipe: Recipe;
  /** What was done besides what was asked. */
  private readonly asides: string[] = [];
  private readonly positions: Map<string, number>;

  constructor(private readonly target: CorrectionTarget<Unread>) {
    this.columns = [...target.columns];
    this.recipe = recipeOf(target.origin);
    this.positions = new Map(target.columns.map(({ name }, position) => [name, position]));
  }

  private positionOf(name: string): number {
    const position = this.positions.get(name);
    if (position === undefined) throw new InputError(`The dataset has no column "${name}".`);
    return position;
  }

  private editable(name: string): number {
    const position = this.positionOf(name);
    if (this.target.isMeasured(this.columns[position]))
      throw new InputError(`"${name}" comes from the image itself, so it cannot be changed here.`);
    return position;
  }

  private read = (position: number) => this.target.read(this.target.columns[position]);

  /** Makes the column numeric, unless something must be asked first. */
  private toNumbers(position: number, asked: CorrectionOf<'type' | 'role'>): CorrectionQuestion | undefined {
    const text = this.read(position);
    if (text.type === 'numeric') return undefined;
    const { name } = text;
    const { column, strays, unit, doubt } = asNumbers(text, asked.decimal);
    if (doubt) {
      const answers = (['.', ','] as const).map((decimal) => ({
        text: decimal === '.' ? 'Decimals use a point (1,234.5)' : 'Decimals use a comma (1.234,5)',
        correction: { ...asked, decimal },
      }));
      return { question: doubt, answers };
    }
    if (strays.length > 0 && asked.strays === undefined) {
      const others =
        asked.kind === 'role' && asked.columns.length > 1 ? ' The answer holds for every such column.' : '';
      return {
        question: `Column "${name}" has cells that are not numbers: ${quoted(strays)}. You can also cancel, and correct them under Cases.${others}`,
        answers: [
          { text: 'Read them as missing', correction: { ...asked, strays: 'missing' } },
          { text: 'Read the column as categories', correction: { ...asked, strays: 'categories' } },
        ],
      };
    }
    if (strays.length > 0 && asked.strays === 'categories') {
      this.columns[position] = asCategories(text);
      return undefined;
    }
    this.columns[position] = column;
    if (unit !== undefined)
      this.recipe = { ...this.recipe, units: [...new Map([...this.recipe.units, [name, unit]])] };
    if (strays.length === 0) return undefined;
    this.recipe = withMissingCodes(this.recipe, name, [
      ...missingCodesOf(this.recipe, name),
      ...strays.slice(0, 100),
    ]);
    this.asides.push(`In "${name}", ${quoted(strays)} became missing.`);
    return undefined;
  }

  private plan(
    summary: string,
    more: Omit<CorrectionPlan<Unread>, 'table' | 'summary'> = {},
  ): CorrectionPlan<Unread> {
    const { rows, origin, removed = [] } = this.target;
    const table = {
      rows,
      columns: this.columns,
      origin: withRecipe(origin, this.recipe),
      removed: [...removed, ...(more.removed ?? [])].sort((a, b) => a - b),
    };
    return { table, summary: [summary, ...this.asides.slice(0, 5)].join(' '), ...more };
  }

  editCell({ row, column: name, text }: CorrectionOf<'cell'>) {
    const { target } = this;
    requirePresent(target, [row]);
    const position = this.editable(name);
    const column = this.read(position);
    const from = cellValue(column, row);
    const to = typedCell(column, text, this.recipe);
    if (from === to) return null;
    // An id that already repeats names the patient, who may have another case.
    const isTaken = (id: string | number) =>
      range(target.rows).some((other) => other !== row && sameId(cellValue(column, other) ?? '', id));
    if (
      column.role === 'id' &&
      to !== null &&
      isTaken(to) &&
      !patientColumn({ columns: [currentColumn(column, target)], rows: currentCount(target) })
    )
      throw new InputError(
        `Another case has, or had, the id ${shown(to)}. If the two are one case, remove one of them.`,
      );
    this.columns[position] = withCells(column, target.rows, new Map([[row, to]]));
    return this.plan(`${target.caseName(row)}: changed "${name}" from ${shown(from)} to ${shown(to)}.`, {
      edits: [{ row, column: position, from, to }],
    });
  }

  renameColumn({ column, name }: CorrectionOf<'name'>) {
    if (name === column) return null;
    const position = this.editable(column);
    const others = [
      ...this.columns.filter((_, j) => j !== position).map((one) => one.name),
      this.target.labelName ?? '',
    ];
    if (others.some((other) => looseKey(other) === looseKey(name)))
      throw new InputError(`There is already a column "${name}". Choose another name.`);
    const renamed = (one: string) => (one === column ? name : one);
    const { options, units, formerNames, caseKey } = this.recipe;
    // A new name converts nothing: the column keeps its unit, or else its old heading had the wrong one.
    const [before, after] = [column, name].map(unitOfName);
    const stated: [string, string][] =
      !before || before === after
        ? []
        : after
          ? [[column, after]]
          : /[)\]]$/.test(column)
            ? [[name, before]]
            : [];
    this.columns[position] = { ...this.columns[position], name };
    this.recipe = {
      ...this.recipe,
      options: renamingColumns(options, renamed),
      units: [...new Map([...stated, ...units.map(([one, unit]) => [renamed(one), unit] as const)])],
      ...(caseKey && { caseKey: caseKey.map(renamed) }),
      formerNames: [
        ...formerNames.map(([former, one]): [string, string] => [former, renamed(one)]),
        [column, name],
      ],
    };
    return this.plan(`Renamed the column "${column}" to "${name}".`);
  }

  setType(asked: CorrectionOf<'type'>) {
    const { column: name, type } = asked;
    const position = this.editable(name);
    const column = this.read(position);
    if (column.type === type) return null;
    if (namesCases(column.role))
      throw new InputError(
        `"${name}" is the ${roleWord(column.role)}, which is kept as it is spelled. Change its role first.`,
      );
    if (type !== 'numeric')
      this.columns[position] = type === 'categorical' ? asCategories(column) : asText(column, type);
    const question = type === 'numeric' && this.toNumbers(position, asked);
    return question || this.plan(`Read the column "${name}" as ${TYPE_WORDS[this.columns[position].type]}.`);
  }

  setMissingCodes({ column: name, codes }: CorrectionOf<'missing'>) {
    if (JSON.stringify(codes) === JSON.stringify(missingCodesOf(this.recipe, name))) return null;
    const position = this.editable(name);
    const column = this.read(position);
    const spell = levelSpeller(column);
    const meant = new Set<Cell>(
      codes.map((code) => (column.type === 'numeric' ? numberIn(code) : spell(code))),
    );
    const rows = range(this.target.rows).filter((row) => meant.has(cellValue(column, row)));
    if (rows.length > 0)
      this.columns[position] = withCells(column, this.target.rows, new Map(rows.map((row) => [row, null])));
    this.recipe = withMissingCodes(this.recipe, name, codes);
    return this.plan(
      `Set the missing codes of "${name}" to ${quoted(codes) || 'none'}: ${counted(rows.length, 'cell')} became missing.`,
    );
  }

  setRoles(asked: CorrectionOf<'role'>) {
    const { role } = asked;
    if (role === 'ignored')
      throw new InputError('An ignored column is not stored. Make it metadata, or delete it for good.');
    if (asked.columns.includes(SURROUNDINGS_COLUMN))
      throw new InputError(`"${SURROUNDINGS_COLUMN}" is only for the shortcut check.`);
    if (namesCases(role) && asked.columns.length > 1)
      throw new InputError(`Only one column can be the ${roleWord(role)}.`);
    const positions = asked.columns
      .map((name) => this.positionOf(name))
      .filter((j) => this.columns[j].role !== role);
    if (positions.length === 0) return null;
    const holder = namesCases(role) ? this.columns.findIndex((column) => column.role === role) : -1;
    if (holder >= 0) {
      this.columns[holder] = { ...this.columns[holder], role: 'metadata' };
      this.asides.push(`"${this.columns[holder].name}" became metadata.`);
    }
    for (const position of positions) {
      const { type } = this.columns[position];
      // As an import stores them: ids as text, and numbers that were set aside for a stray word as text too.
      if (namesCases(role) && type === 'numeric' && !this.target.isMeasured(this.columns[position]))
        this.columns[position] = asText(this.read(position), 'text');
      const text = role === 'feature' && type === 'text' ? this.read(position) : undefined;
      const question =
        text?.type === 'text' &&
        asNumbers(text, asked.decimal).holdsNumbers &&
        this.toNumbers(position, asked);
      if (question) return question;
      this.columns[position] = { ...this.columns[position], role };
    }
    return this.plan(
      `Gave ${quoted(positions.map((j) => this.columns[j].name))} the role ${roleWord(role)}.`,
    );
  }

  /** The column and the label change places, so that nothing is lost and neither is a feature. */
  setLabel({ column: name }: CorrectionOf<'label'>) {
    const position = this.editable(name);
    const column = this.read(position);
    if (namesCases(column.role) || cutPointQuestion(column, {}))
      throw new InputError(
        `"${name}" holds no classes. To cut a measurement into two, choose it as the label when importing its file.`,
      );
    const cells = range(this.target.rows).map((row) => String(cellValue(column, row) ?? ''));
    const rules = valueRulesOf(this.recipe.options);
    const others = cells.some(saysLost) ? range(this.columns.length).filter((j) => j !== position) : [];
    const labels = labelsBeside(
      { rows: cells.length, origin: this.target.origin, labelName: name, columns: others.map(this.read) },
      cells,
      name,
      '.',
      { unlabelled: rules.unlabelled, notMissing: rules.notMissing },
      (text) => this.asides.push(text),
    );
    let former = this.target.labelName ?? 'Earlier label';
    while (this.positions.has(former)) former += '_';
    const earlier = this.target.labels();
    this.columns[position] = textColumn(former, earlier.some(Boolean) ? 'metadata' : 'ignored', earlier);
    const options = Object.entries(this.recipe.options).filter(
      ([setting]) => !OF_THE_LABEL.includes(setting),
    );
    this.recipe = { ...this.recipe, options: Object.fromEntries(options), classSpellings: [] };
    const kept = earlier.some(Boolean)
      ? ` The earlier labels are kept in the column "${former}", as metadata.`
      : '';
    return this.plan(`Made "${name}" the label.${kept}`, { relabelled: { ...labels, name } });
  }

  removeCases(asked: CorrectionOf<'remove'>) {
    const { target } = this;
    const removed = [...new Set(asked.rows)];
    requirePresent(target, removed);
    if (removed.length + (target.removed?.length ?? 0) === target.rows)
      throw new InputError('That would remove every case. Delete the dataset instead.');
    return this.plan(`Removed ${counted(removed.length, 'case')}: ${listed(removed.map(target.caseName))}.`, {
      removed,
    });
  }

  setPatient(options: CorrectionOf<'answer'>['options']): string[] {
    const names = options.patientFrom?.[0] ?? [options.group ?? options.nameStart?.[0][0]];
    const sources = names.flatMap((name) => (name ? this.read(this.positionOf(name)) : []));
    if (sources.length === 0) return [];
    const { columns } = withPatientRules({ columns: sources, rows: this.target.rows }, options);
    const patient: Column = { ...asText(columns[columns.length - 1], 'text'), role: 'group' };
    this.columns.forEach(
      (column, j) => column.role === 'group' && (this.columns[j] = { ...column, role: 'metadata' }),
    );
    const namesake = this.columns.findIndex((column) => column.name === patient.name);
    this.columns[namesake < 0 ? this.columns.length : namesake] = patient;
    return [`Made "${patient.name}" the patient${options.fillDown ? ', and filled it down' : ''}.`];
  }

  /** Does to the stored table what the options would have done to its file, and keeps them for the next. */
  answerQuestion({ options }: CorrectionOf<'answer'>) {
    const {
      roles = [],
      missingIn = [],
      unlabelled = [],
      confirmed = [],
      notMissing = [],
      notMissingIn = [],
    } = options;
    const done = [
      ...this.setPatient(options),
      ...roles.map(
        ([name, role]) =>
          this.setRoles({ kind: 'role', columns: [name], role }) && `Left "${name}" out of the features.`,
      ),
      ...missingIn.map(
        ([column, code]) =>
          this.setMissingCodes({
            kind: 'missing',
            column,
            codes: [...missingCodesOf(this.recipe, column), code],
          })?.summary,
      ),
      ...unlabelled.map((name) => `The cases labelled "${name}" became unlabelled.`),
      ...confirmed.map(([name, what]) => `Noted that "${name}" ${CONFIRMED_WORDS[what]}.`),
      ...notMissing.map((name) => `Noted that "${name}" is a class.`),
      ...notMissingIn.map(([name, code]) => `Noted that ${code} is a real value of "${name}".`),
      options.oneRowEach === false && 'Noted that each row is a case.',
    ].filter(Boolean);
    this.recipe = { ...this.recipe, options: mergeOptions(this.recipe.options, toRemember(options)) };
    const more = done.length > 3 ? ` So for ${done.length - 3} more.` : '';
    return done.length > 0 ? this.plan(done.slice(0, 3).join(' ') + more, { unlabelled }) : null;
  }
}

export function planCorrection<Unread extends Described>(
  target: CorrectionTarget<Unread>,
  correction: Correction,
): Planned<Unread> {
  const draft = new Draft(target);
  switch (correction.kind) {
    case 'cell':
      return draft.editCell(correction);
    case 'name':
      return draft.renameColumn(correction);
    case 'type':
      return draft.setType(correction);
    case 'missing':
      return draft.setMissingCodes(correction);
    case 'role':
      return draft.setRoles(correction);
    case 'label':
      return draft.setLabel(correction);
    case 'answer':
      return draft.answerQuestion(correction);
    case 'remove':
      return draft.removeCases(correction);
  }
}
