// Joins a table of slides or patients to their tiles or slides, which have that name as a folder or within their own.
import { isGroupName, isIdName } from '../data/column-names';
import { cellValue, rowNumber, type Column, type Dataset } from '../data/dataset';
import { groupBy } from '../group-by';
import { range } from '../numbers';
import { comparablePath, splitPath } from './file-names';

export const NO_ROW = -1;
/** What there is to say of some images or rows, and how many of them to name. */
export type Finding = [text: string, names: string[], most?: number];
/** A column with more rows for each value holds a category, such as a site, which a folder may bear too. */
const MOST_ROWS_EACH = 4;

const wordsOf = (name: string) => [...name.normalize().matchAll(/[\p{L}\d]+/gu)];
const keyOf = (words: readonly RegExpExecArray[]) =>
  words.map(([word]) => word.toLowerCase().replace(/^0+(?=\d+$)/, '')).join(' ');
const isNumber = (key: string) => !/\p{L}/u.test(key);

/** Where a name stands: in which part of the path, counted outwards from the file, and between how many other words. */
type Place = readonly [part: number, before: number, after: number];

/** A cell that ends as the images do, or is a path without an ending, names one file and no slide. */
function rowsByName(table: Dataset, column: Column, endings: ReadonlySet<string>) {
  function stemOf(row: number): string {
    const { folders, stem, extension } = comparablePath(String(cellValue(column, row) ?? ''));
    return (extension ? endings.has(extension) : folders.length > 0) ? '' : stem.replace(/\.ome$/, '');
  }
  const rows = groupBy(range(table.rows), (row) => keyOf(wordsOf(stemOf(row))));
  rows.delete('');
  return rows;
}

/** An age or a grade would fit some tile's coordinate by chance. */
function mayName({ name, role, type }: Column, position: number): boolean {
  if (role === 'ignored' || type === 'date') return false;
  const isCode = role === 'id' || role === 'group' || isIdName(name) || isGroupName(name);
  return type !== 'numeric' || isCode || position === 0;
}

/** The names that an image's parts hold. A folder says more than a file's name, and a whole part more than some of it. */
function namesIn(parts: RegExpExecArray[][], names: ReadonlyMap<string, unknown>, lengths: number[]) {
  const found = parts.flatMap((words, part) =>
    lengths.flatMap((length) =>
      range(Math.max(0, words.length - length + 1)).flatMap((before) => {
        const name = keyOf(words.slice(before, before + length));
        // A number or a plain word counts only at the start: further on it is a coordinate, or says what the tile shows.
        const counts = names.has(name) && (before === 0 || (/\d/.test(name) && !isNumber(name)));
        const place: Place = [part, before, words.length - before - length];
        return counts ? { name, place, rank: 2 * Math.sign(part) + Number(length === words.length) } : [];
      }),
    ),
  );
  const best = Math.max(...found.map(({ rank }) => rank));
  return found.filter(({ rank }) => rank === best);
}

/** Undefined if no column names any. `owners` has each image's slide or patient, also of one that the table lacks. */
export function joinOwners(
  table: Dataset,
  paths: readonly string[],
  patientOf?: ReadonlyMap<string, string>,
) {
  const split = paths.map(splitPath);
  // Tiles that are named alike in every folder are named by their place.
  const namesRepeat = new Set(split.map(({ stem }) => stem)).size < 0.9 * paths.length;
  const parts = split.map(({ stem, folders }, image) => [
    namesRepeat && isNumber(stem) ? '' : stem.replace(/\.ome$/i, ''),
    ...folders.toReversed(),
    patientOf?.get(paths[image]) ?? '',
  ]);
  const words = parts.map((own) => own.map(wordsOf));

  const endings = new Set(split.map(({ extension }) => extension.toLowerCase()));
  const joins = table.columns.filter(mayName).flatMap((key) => {
    const rowsOf = rowsByName(table, key, endings);
    if (key.role !== 'group' && rowsOf.size * MOST_ROWS_EACH < table.rows) return [];
    const lengths = [...new Set([...rowsOf.keys()].map((name) => name.split(' ').length))];
    const found = words.map((own) => namesIn(own, rowsOf, lengths));
    const named = new Set(found.flat().map(({ name }) => name));
    const weight = [...named].every(isNumber) ? named.size / (table.rows + 1) : named.size;
    return named.size > 0 ? { key, rowsOf, found, named, weight } : [];
  });
  const best = joins.sort((a, b) => b.weight - a.weight).at(0);
  if (!best) return undefined;
  const { key, rowsOf, found, named } = best;
  const nameOf = (row: number) => String(cellValue(key, row) ?? `(row ${rowNumber(row)})`);
  const spelled = (name: string) => nameOf(rowsOf.get(name)?.[0] ?? NO_ROW);

  // "S1_2_3" is tile 2, 3 of S1 or tile 3 of S1_2: the images that fit one name show how they are all named.
  const isClear = (own: { name: string }[]) => own.every(({ name }) => name === own[0].name);
  const places = groupBy(found.filter(isClear).flat(), ({ place }) => String(place));
  const usual = [...places.values()].sort((a, b) => b.length - a.length).at(0)?.[0].place;
  const chosen = found.map((own) =>
    (isClear(own) ? own : own.filter(({ place }) => String(place) === String(usual))).at(0),
  );
  // Where more or fewer words follow the names, as in "H12-A" and "H13-A recut", a name is known by its length.
  const [length, ...otherLengths] = new Set([...named].map((name) => name.split(' ').length));
  const size = otherLengths.length === 0 && places.size > 1 ? length : 0;
  function unlisted(image: number): string | null {
    const [part, before, after] = usual ?? [-1, 0, 0];
    const own = words[image][part]?.slice(before, size ? before + size : -after || undefined) ?? [];
    const last = own.at(-1);
    return last ? last.input.slice(own[0].index, last.index + last[0].length) : null;
  }

  const repeated = [...named].filter((name) => rowsOf.get(name)?.length !== 1);
  const disputed = new Set(
    repeated.filter((name) => new Set(rowsOf.get(name)?.map((row) => table.labels[row])).size > 1),
  );
  const rows = chosen.map((one) => (one && !disputed.has(one.name) ? rowsOf.get(one.name)?.[0] : NO_ROW));
  const used = new Set(chosen.flatMap((one) => (one ? (rowsOf.get(one.name) ?? []) : [])));
  const unclear = paths.flatMap((path, image) =>
    chosen[image] || found[image].length === 0
      ? []
      : `${path} (${found[image].map(({ name }) => spelled(name)).join(' or ')})`,
  );
  const examples = paths.flatMap((path, image) =>
    chosen[image] ? `${path} is of ${spelled(chosen[image].name)}` : [],
  );
  const findings: Finding[] = [
    [`The images take the label of their "${key.name}", and those of one stay in one fold`, examples, 1],
    [`These images fit several values of "${key.name}", so none was used (give each a folder)`, unclear],
    [
      `These values of "${key.name}" have rows with different labels, and no column says which image is which, so none was used`,
      [...disputed].map(spelled),
    ],
    [
      `These values of "${key.name}" have several rows, of which the first was used`,
      repeated.filter((name) => !disputed.has(name)).map(spelled),
    ],
  ];
  return {
    key,
    rows: rows.map((row) => row ?? NO_ROW),
    rowsWithoutImage: range(table.rows).flatMap((row) => (used.has(row) ? [] : nameOf(row))),
    findings,
    owners: chosen.map((one, image) => (one ? spelled(one.name) : unlisted(image))),
    /** How many of the column's values name an image. */
    names: named.size,
  };
}
