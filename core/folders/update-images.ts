// Updates a dataset of images from another folder, or from a table about the images that it has.
import { withChosenNames, type UpdateChoices } from '../changes/update/choices';
import { cellTexts, GROUP_JOINER, Pairing, REPEATED, type Matching } from '../changes/update/match-cases';
import { planUpdate, type CuratedDataset, type UpdatePlan } from '../changes/update/plan';
import { isCurrent } from '../data/current-cases';
import { columnWithRole, textColumn, type Column, type Dataset } from '../data/dataset';
import { pickRows } from '../data/edit-column';
import { disjointSets } from '../disjoint-sets';
import { withPatientsOf } from '../evidence/settle';
import { range } from '../numbers';
import { counted, listed } from '../wording';
import { IMAGE_COLUMN, type NamedImage } from './assemble';
import { findDuplicates } from './duplicates';
import { NO_ROW } from './join-owners';
import { joinColumns } from './import-plan';
import { joinTable } from './join-table';

/** The columns that follow from the picture itself. */
export const isOfImage = ({ name, info }: Pick<Column, 'name' | 'info'>) =>
  name === IMAGE_COLUMN || info !== undefined;

/** An image is known by its contents. Cameras use names again, so a name alone proves nothing. */
function matchImages(known: readonly NamedImage[], offered: readonly NamedImage[]): Matching {
  const pairing = new Pairing(offered.length);
  const fileOf = (image: number) => offered[image].file ?? offered[image].path;
  const hashesOf = (images: readonly NamedImage[]) => images.map(({ sha256 }) => sha256);
  const paths = known.map(({ path }) => path);
  const files = range(offered.length).map(fileOf);
  const withHashes = (names: string[], images: readonly NamedImage[]) =>
    names.map((name, i) => images[i].sha256 + name);
  pairing.by(withHashes(paths, known), withHashes(files, offered));
  pairing.by(hashesOf(known), hashesOf(offered));
  const open = pairing.open.length;
  pairing.by(paths, files, (row, image) => findDuplicates([known[row], offered[image]]).length > 0);
  const savedAgain = open - pairing.open.length;

  const seen = new Set(hashesOf(known));
  const copies = pairing.open.filter((image) => seen.has(offered[image].sha256));
  for (const image of copies) pairing.rows[image] = REPEATED;
  const renamed = pairing.open.filter((image) => fileOf(image) !== offered[image].path);
  const notes = [
    savedAgain > 0 &&
      `${counted(savedAgain, 'image')} had the name and picture of a known one, in another file. The known one is kept.`,
    copies.length > 0 && `Further copies of known images are left out: ${listed(copies.map(fileOf))}.`,
    renamed.length > 0 &&
      `Another picture has the name, so these are stored as ${listed(renamed.map((image) => offered[image].path))}.`,
  ];
  return { by: 'images', rows: pairing.rows, notes: notes.filter((note) => note !== false) };
}

/** The file's groups go into the dataset's group column. An image's own name in place of a group is none. */
function withOwnGroup(dataset: Dataset, file: Dataset, names: ReadonlySet<string>): Dataset {
  const offered = columnWithRole(file, 'group');
  if (!offered) return file;
  const name = columnWithRole(dataset, 'group')?.name ?? offered.name;
  const cells = cellTexts(offered, file.rows).map((group) => (names.has(group ?? '') ? null : group));
  const others = file.columns.filter((column) => column !== offered && column.name !== name);
  return {
    ...file,
    columns: cells.some(Boolean) ? [...others, textColumn(name, 'group', cells, 'text')] : others,
  };
}

/** Duplicates share a group, and so do the patients whom they link. */
function keepingDuplicatesTogether(
  plan: UpdatePlan,
  images: readonly NamedImage[],
  firstNew: number,
): UpdatePlan {
  const { table, preview } = plan;
  const isHere = isCurrent(table);
  const duplicates = findDuplicates(images)
    .map((set) => set.images.filter((row) => isHere(row)))
    .filter((rows) => rows.length > 1);
  const stated = columnWithRole(table, 'group');
  const fresh = duplicates.filter((rows) =>
    rows.some((row) => row >= firstNew || plan.restored.includes(row)),
  );
  if (preview.effects.length === 0 || (!stated && fresh.length === 0)) return plan;

  const groups = cellTexts(stated, table.rows);
  const membersOf = (row: number) => groups[row]?.split(GROUP_JOINER) ?? [];
  const { join, sets } = disjointSets(table.rows);
  const rowOf = new Map(
    range(table.rows).flatMap((row) => membersOf(row).map((member) => [member, row] as const)),
  );
  for (const row of range(table.rows))
    for (const member of membersOf(row)) join(row, rowOf.get(member) ?? row);
  for (const rows of duplicates) for (const row of rows) join(row, rows[0]);
  const names = new Set(images.map(({ path }) => path));
  const merged = [...groups];
  for (const rows of sets().filter(({ length }) => length > 1)) {
    const patients = [...new Set(rows.flatMap(membersOf))].filter((member) => !names.has(member));
    for (const row of rows) merged[row] = patients.join(GROUP_JOINER) || images[rows[0]].path;
  }
  let name = stated?.name ?? 'group';
  while (!stated && table.columns.some((column) => column.name === name)) name += '_';
  const column = textColumn(name, 'group', merged, 'text');
  const shown = fresh.map((rows) => rows.map((row) => images[row].path).join(' = '));
  const notes =
    shown.length > 0
      ? [`Duplicate images are given one "${name}", and so stay in one fold: ${listed(shown)}.`]
      : [];
  return {
    ...plan,
    table: {
      ...table,
      columns: stated
        ? table.columns.map((one) => (one === stated ? column : one))
        : [...table.columns, column],
    },
    preview: { ...preview, notes: [...preview.notes, ...notes] },
  };
}

export interface ImageUpdate {
  readonly curated: CuratedDataset;
  /** One for each row of the dataset. */
  readonly known: readonly NamedImage[];
  readonly choices: UpdateChoices;
}

const fixedIn = ({ dataset }: CuratedDataset) => dataset.columns.filter(isOfImage).map(({ name }) => name);

/** `offered` has an image for each row of `folder`. */
export function planFolderUpdate(
  { curated, known, choices }: ImageUpdate,
  folder: Dataset,
  offered: readonly NamedImage[],
): UpdatePlan {
  // The folder was measured before these choices were made.
  const spelled = withChosenNames(withPatientsOf(folder, curated.dataset.origin), curated.dataset, choices);
  const file = withOwnGroup(curated.dataset, spelled, new Set(offered.map(({ path }) => path)));
  const recognised = { matching: matchImages(known, offered), fixedColumns: fixedIn(curated) };
  const plan = planUpdate(curated, file, choices, recognised);
  return keepingDuplicatesTogether(
    plan,
    [...known, ...plan.appended.map((image) => offered[image])],
    known.length,
  );
}

/** Tiles that take their slide's label share its group from now on, besides any that they had. */
function ownerGroups(dataset: Dataset, paths: readonly string[], name: string, owners: (string | null)[]) {
  const stated = columnWithRole(dataset, 'group');
  const cells = cellTexts(stated, paths.length).map((group, row) => (group === paths[row] ? null : group));
  const earlier = stated ? [textColumn(stated.name, 'group', cells, 'text')] : [];
  return joinColumns(earlier, [textColumn(name, 'group', owners, 'text')], paths);
}

/** A table cannot add an image, so a row that names none is left out. */
export function planTableUpdateOfImages(
  { curated, known, choices }: ImageUpdate,
  table: Dataset,
): UpdatePlan {
  const paths = known.map(({ path }) => path);
  const { key, rows, rowsWithoutImage, warnings, owners } = joinTable(table, paths);
  const isHere = isCurrent(curated.dataset);
  const isOffered = (row: number) => rows[row] !== NO_ROW && (isHere(row) || curated.discarded.includes(row));
  const matched = range(known.length).filter(isOffered);
  const tableRows = matched.map((row) => rows[row]);
  const others = table.columns
    .filter((column) => column !== key)
    .map((column) => pickRows(column, tableRows));
  const groups = owners ? ownerGroups(curated.dataset, paths, key.name, owners) : [];
  const columns = joinColumns(
    others,
    groups.map((column) => pickRows(column, matched)),
    matched.map((row) => paths[row]),
  );
  const labels = Int32Array.from(tableRows, (row) => table.labels[row]);
  const file = withOwnGroup(
    curated.dataset,
    { ...table, rows: matched.length, columns, labels, setAside: [] },
    new Set(),
  );
  const notes =
    rowsWithoutImage.length > 0 ? [`Rows without an image are left out: ${listed(rowsWithoutImage)}.`] : [];
  const matching: Matching = { by: 'images', rows: Int32Array.from(matched), notes: [...warnings, ...notes] };
  const plan = planUpdate(curated, file, choices, { matching, fixedColumns: fixedIn(curated) });
  return keepingDuplicatesTogether(plan, known, known.length);
}
