// What an update would do. The preview and the stored result come from one pass, so they cannot differ.
import { currentRows } from '../../data/current-cases';
import {
  cellValue,
  EXCLUDED,
  extractorStamp,
  isMeasuredAlike,
  type Column,
  type Dataset,
  type SetAside,
} from '../../data/dataset';
import { levelSpeller, unlessIgnored, withCells } from '../../data/edit-column';
import { caseMark, sameId } from '../../data/identity';
import { numberIn } from '../../data/number-text';
import { recipeOf, withRecipe } from '../../data/recipe';
import { classKey } from '../../data/spelling';
import { InputError } from '../../errors';
import type { Cell } from '../../formats/csv';
import { checkSize, namesOf } from '../../formats/raw-table';
import { valueRulesOf } from '../../formats/remembered-options';
import { groupBy } from '../../group-by';
import { LIMITS } from '../../limits';
import { range } from '../../numbers';
import { counted, listed } from '../../wording';
import type { CellEdit, ChangeDetails } from '../change-details';
import { takes, type OfferKind, type UpdateChoices } from './choices';
import {
  matchCases,
  NEW_CASE,
  pairColumn,
  REPEATED,
  sameCell,
  UNDECIDED,
  withoutPseudonyms,
  type Matching,
  type PairedColumn,
} from './match-cases';
import { MOST_LISTED, Tally, type UpdatePreview } from './preview';

/** A dataset, with what people have done to it. */
export interface CuratedDataset {
  /** A removed case has the label that it would come back with. */
  readonly dataset: Dataset;
  /** The rows whose label, doubt or exclusion is a reader's own. */
  readonly readRows: readonly number[];
  /** The removed rows that someone chose to remove. The others came with an update that was undone. */
  readonly discarded: readonly number[];
  /** Oldest first. */
  readonly edits: readonly CellEdit[];
  /** The marks of the cases that were erased, and the secret that they were made with. */
  readonly erased?: { readonly secret: Uint8Array; readonly sets: ChangeDetails['erased'] };
}

/** What a file or a reader says of a case. */
export type Finding = { readonly state: 'labelled'; readonly className: string } | Omit<SetAside, 'row'>;

export interface UpdatePlan {
  readonly preview: UpdatePreview;
  readonly table: Pick<Dataset, 'rows' | 'columns' | 'origin' | 'removed'>;
  readonly findings: [row: number, Finding][];
  /** Removed rows that come back. */
  readonly restored: number[];
  /** For each row past the dataset's last, its row in the file. */
  readonly appended: number[];
}

/** Images are matched by their contents, and what was measured of a known one is not replaced. */
export interface Recognised {
  readonly matching: Matching;
  readonly fixedColumns: readonly string[];
}

function findingsOf({ classes, labels, setAside }: Dataset): (row: number) => Finding | null {
  const aside = new Map(setAside?.map(({ row, ...one }) => [row, one]));
  const labelled = classes.map((className): Finding => ({ state: 'labelled', className }));
  return (row) =>
    labelled[labels[row]] ??
    aside.get(row) ??
    (labels[row] === EXCLUDED ? { state: 'excluded', note: null } : null);
}

const wordOf = (finding: Finding | null) =>
  finding?.state === 'labelled' ? finding.className : (finding?.state ?? null);

/** By position and row, what the file had in each cell that still holds a correction. */
function originalCells({ dataset, edits }: CuratedDataset): Map<number, Map<number, Cell>> {
  const byColumn = [...groupBy(edits, ({ column }) => column)];
  return new Map(
    byColumn.map(([position, own]) => {
      const column = dataset.columns[position];
      const spell = levelSpeller(column);
      // The column may have changed its type since.
      const asNow = (cell: Cell) =>
        cell === null ? null : column.type === 'numeric' ? numberIn(String(cell)) : spell(String(cell));
      const curated = [...groupBy(own, ({ row }) => row)].filter(
        ([row, all]) => asNow(all[all.length - 1].to) === cellValue(column, row),
      );
      return [position, new Map(curated.map(([row, [first]]) => [row, asNow(first.from)]))];
    }),
  );
}

function pairColumns(dataset: Dataset, file: Dataset) {
  const positions = new Map(dataset.columns.map(({ name }, position) => [name, position]));
  const held = new Set(dataset.columns.map(({ role }) => role));
  const { dayFirst } = valueRulesOf(recipeOf(file.origin).options);
  const paired: PairedColumn[] = [];
  const fresh: Column[] = [];
  for (const column of file.columns) {
    const position = positions.get(column.name);
    const isTaken = (column.role === 'id' || column.role === 'group') && held.has(column.role);
    if (position === undefined) fresh.push(isTaken ? { ...column, role: 'metadata' } : unlessIgnored(column));
    else if (dataset.columns[position].role !== 'ignored')
      paired.push(pairColumn(dataset.columns[position], position, column, dayFirst));
  }
  return { paired: withoutPseudonyms(paired, file.rows), fresh };
}

/** Whether a row of the file is of someone who was erased, and has not been taken back since. */
function erasedTest({ dataset, erased }: CuratedDataset, paired: readonly PairedColumn[]) {
  const byPosition = new Map(paired.map((column) => [column.position, column]));
  const sets = [...groupBy(erased?.sets ?? [], ({ columns }) => String(columns)).values()].map((same) => ({
    columns: same[0].columns,
    marks: new Set(same.flatMap(({ marks }) => marks)),
  }));
  return (fileRow: number) =>
    erased &&
    sets.some(({ columns, marks }) => {
      const cells = columns.map((j) => byPosition.get(j)?.offered(fileRow) ?? null);
      const hasThem = (row: number) =>
        columns.every((j, at) => sameId(cellValue(dataset.columns[j], row) ?? '', cells[at] ?? ''));
      return marks.has(caseMark(erased.secret, cells)) && !currentRows(dataset).some(hasThem);
    });
}

function checkFits(dataset: Dataset, file: Dataset, canBeMatched: boolean): void {
  const [ours, theirs] = [dataset, file].map(({ origin }) => origin.extractor);
  if (
    ours &&
    theirs &&
    !(
      isMeasuredAlike(ours, theirs, Boolean(ours.network ?? theirs.network)) &&
      ours.networkOnly === theirs.networkOnly
    )
  )
    throw new InputError(
      `The new rows were measured by another extractor, or at another scale. Measure their images as ${extractorStamp(ours).replace(/\+.*/, '')}.`,
    );
  if (canBeMatched) return;
  const names = ({ columns }: Dataset) => listed(namesOf(columns), 5);
  throw new InputError(
    `The file has no column in common with the dataset, so its cases cannot be recognised. It has ${names(file)}; the dataset has ${names(dataset)}.`,
  );
}

function absenceNotes(absent: readonly Pick<Column, 'name' | 'role'>[], added: number): string[] {
  const quoted = absent.filter(({ role }) => role !== 'ignored').map(({ name }) => `"${name}"`);
  if (added === 0 || quoted.length === 0) return [];
  const group = absent.find(({ role }) => role === 'group');
  return [
    `The file lacks ${listed(quoted)}, which will be missing for ${counted(added, 'new case')}.`,
    ...(group
      ? [`Without "${group.name}", a new case is not kept in one fold with its patient’s others.`]
      : []),
  ];
}

const emptied = (column: Column): Column =>
  column.type === 'numeric'
    ? { ...column, values: new Float64Array() }
    : { ...column, levels: [], codes: new Int32Array() };

export function planUpdate(
  curated: CuratedDataset,
  file: Dataset,
  choices: UpdateChoices,
  recognised?: Recognised,
): UpdatePlan {
  const { dataset } = curated;
  const { paired, fresh } = pairColumns(dataset, file);
  checkFits(dataset, file, paired.length > 0 || recognised !== undefined);
  const ownName = new Map(dataset.classes.map((name) => [classKey(name), name]));
  const storedFinding = findingsOf(dataset);
  const offeredFinding = findingsOf({
    ...file,
    classes: file.classes.map((name) => ownName.get(classKey(name)) ?? name),
  });
  const originals = originalCells(curated);
  const matching =
    recognised?.matching ??
    matchCases(
      {
        dataset,
        fileRows: file.rows,
        columns: paired,
        uncorrected: new Map(
          [...originals].map(([j, cells]) => [j, withCells(dataset.columns[j], dataset.rows, cells)]),
        ),
        storedLabel: (row) => wordOf(storedFinding(row)) ?? '',
        offeredLabel: (row) => wordOf(offeredFinding(row)) ?? '',
      },
      choices,
    );

  const removed = new Set(dataset.removed);
  const discarded = new Set(curated.discarded);
  const read = new Set(curated.readRows);
  const skipped = new Set(choices.skippedRows);
  const fixed = new Set(recognised?.fixedColumns);
  const compared = paired.filter(({ stored }) => !fixed.has(stored.name));
  const tally = new Tally(dataset, file, matching);
  const changes = dataset.columns.map(() => new Map<number, Cell>());
  const plan = { findings: [] as UpdatePlan['findings'], restored: [] as number[], appended: [] as number[] };
  /** For each row of the file whose case will be in the dataset, that case's row. */
  const placed = new Map<number, number>();

  function offer(kind: OfferKind, fileRow: number, column: string | null, from: Cell, to: Cell): boolean {
    const taken = takes(choices, kind) && !skipped.has(fileRow);
    tally.add({ kind, fileRow, column, from, to, taken });
    return taken;
  }
  const offerCase = (kind: OfferKind, fileRow: number) =>
    offer(kind, fileRow, null, null, wordOf(offeredFinding(fileRow)));

  const isErased = erasedTest(curated, paired);
  const arrival = (fileRow: number) => (isErased(fileRow) ? 'erasedCases' : 'newCases');

  function append(fileRow: number): void {
    const row = dataset.rows + plan.appended.push(fileRow) - 1;
    placed.set(fileRow, row);
    const finding = offeredFinding(fileRow);
    if (finding) plan.findings.push([row, finding]);
    for (const { position, offered } of paired) changes[position].set(row, offered(fileRow));
  }

  /** A case whose update was undone is new again, so the file's cells are simply taken. */
  function compareCells(fileRow: number, row: number, isNewAgain: boolean): void {
    for (const { position, stored, offered } of compared) {
      const from = cellValue(stored, row);
      const to = offered(fileRow);
      if (sameCell(stored, from, to)) continue;
      const original = originals.get(position)?.get(row);
      const undoesCorrection = original !== undefined && sameCell(stored, original, to);
      const kind = undoesCorrection ? 'correctedCells' : to === null ? 'emptiedCells' : 'cells';
      if (isNewAgain || offer(kind, fileRow, stored.name, from, to)) changes[position].set(row, to);
    }
  }

  /** A file without a label for a case says nothing of it. */
  function compareLabel(fileRow: number, row: number, isNewAgain: boolean): void {
    const finding = offeredFinding(fileRow);
    const before = wordOf(storedFinding(row));
    if (!finding || wordOf(finding) === before) return;
    const kind = read.has(row) ? 'readerLabels' : 'labels';
    if ((isNewAgain && kind === 'labels') || offer(kind, fileRow, null, before, wordOf(finding)))
      plan.findings.push([row, finding]);
  }

  matching.rows.forEach((row, fileRow) => {
    if (row === REPEATED || row === UNDECIDED) return;
    const isNewAgain = removed.has(row) && !discarded.has(row);
    if (row === NEW_CASE) return void (offerCase(arrival(fileRow), fileRow) && append(fileRow));
    if (removed.has(row)) {
      if (!offerCase(isNewAgain ? arrival(fileRow) : 'removedCases', fileRow)) return;
      plan.restored.push(row);
    } else if (matching.by === 'values' && offerCase('identicalRows', fileRow)) return append(fileRow);
    placed.set(fileRow, row);
    compareCells(fileRow, row, isNewAgain);
    compareLabel(fileRow, row, isNewAgain);
  });

  const rows = dataset.rows + plan.appended.length;
  const filled = [...placed].filter(([fileRow]) => !skipped.has(fileRow));
  const newColumns = fresh.map((column) => {
    const cells = filled.map(([fileRow, row]) => [row, cellValue(column, fileRow)] as const);
    const present = new Map(cells.filter(([, cell]) => cell !== null));
    return { column, present, taken: !choices.skippedColumns?.includes(column.name) };
  });
  const added = newColumns.filter(({ taken }) => taken);
  checkSize(rows, dataset.columns.length + added.length);

  const after = range(rows).map((row) => (row < dataset.rows ? storedFinding(row) : null));
  for (const [row, finding] of plan.findings) after[row] = finding;
  for (const row of plan.restored) removed.delete(row);
  const given = after.flatMap((one, row) =>
    one?.state === 'labelled' && !removed.has(row) ? one.className : [],
  );
  const classes = [...new Set([...dataset.classes, ...given])];
  if (classes.length > LIMITS.classes)
    throw new InputError(`That would pass the limit of ${LIMITS.classes} classes.`);
  const counts = groupBy(given, (name) => name);
  const classCounts = classes.map((name): [string, number] => [name, counts.get(name)?.length ?? 0]);

  const inFile = new Set(paired.map(({ stored }) => stored));
  const lacksLabel =
    dataset.labelName !== null && file.labelName === null && file.classes.length === 0 && !recognised;
  const absent = dataset.columns.filter((column) => !inFile.has(column) && !fixed.has(column.name));
  return {
    ...plan,
    table: {
      rows,
      columns: [
        ...dataset.columns.map((column, position) => withCells(column, rows, changes[position])),
        ...added.map(({ column, present }) => withCells(emptied(column), rows, present)),
      ],
      origin: withRecipe(dataset.origin, {
        ...recipeOf(file.origin.recipe ? file.origin : dataset.origin),
        classSpellings: [],
        ...(choices.key && { caseKey: choices.key }),
      }),
      removed: [...removed],
    },
    preview: tally.preview({
      newColumns: newColumns.map(({ column: { name, role, type }, present, taken }) => ({
        name,
        role,
        type,
        taken,
        filled: present.size,
      })),
      sharedColumns: compared.flatMap(({ stored }) => (stored.info ? [] : stored.name)).slice(0, MOST_LISTED),
      absentColumns: absent.map(({ name }) => name),
      newClasses: classCounts.slice(dataset.classes.length),
      cases: rows - removed.size,
      classes: classCounts,
      notes: [
        ...matching.notes,
        ...absenceNotes(
          lacksLabel ? [...absent, { name: dataset.labelName ?? '', role: 'metadata' }] : absent,
          plan.appended.length,
        ),
      ],
    }),
  };
}
