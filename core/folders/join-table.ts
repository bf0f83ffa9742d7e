import { cellValue, rowNumber, type Column, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { groupBy } from '../group-by';
import { argMax, range, sum } from '../numbers';
import { listed } from '../wording';
import { comparablePath, sharedFolders } from './file-names';
import { joinOwners, NO_ROW, type Finding } from './join-owners';

// Finds the images that a table's cell names, though a web tool has made a URL of the name or added to it.

/** A hexadecimal code, a UUID or a timestamp, as upload forms put before a name to keep it unique. */
const UPLOAD_PREFIX = /^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{8,})[-_]+(?=.)/;

type FindImages = ReturnType<typeof imageFinder>;

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The paths that a URL may stand for: its own, and any in its query, as in "/local-files/?d=a.jpg". */
function pathsIn(url: string): string[] {
  const [path, query = ''] = url.replace(/#.*/, '').split('?');
  return [
    percentDecoded(path),
    percentDecoded(path.replaceAll('+', ' ')),
    ...new URLSearchParams(query).values(),
  ];
}

/** Servers also turn spaces into underscores, and drop most signs. */
const asUploaded = (stem: string) => stem.replaceAll(' ', '_').replace(/[^-_.\p{L}\d]/gu, '');

/** A cell gives every image with its stem, in any folder. `isLoose` if they were found only by dropping a prefix. */
export function imageFinder(paths: readonly string[]) {
  const stems = paths.map((path) => comparablePath(path).stem);
  const indexOf = (keyOf: (stem: string) => string) =>
    groupBy(range(paths.length), (image) => keyOf(stems[image]));
  const byStem = indexOf((stem) => stem);
  const byUploadedStem = indexOf(asUploaded);
  const byUnprefixedStem = indexOf((stem) => stem.replace(UPLOAD_PREFIX, ''));

  // A prefix is dropped on one side only: "20240101-a" is not "20240202-a".
  function loosely(stem: string): readonly number[] | undefined {
    if (!UPLOAD_PREFIX.test(stem)) return byUnprefixedStem.get(stem);
    const rest = stem.replace(UPLOAD_PREFIX, '');
    return byStem.get(rest) ?? byUploadedStem.get(rest);
  }

  return (cell: string) => {
    const readings = [cell, ...(/[%?#+]/.test(cell) ? pathsIn(cell) : [])].map(comparablePath);
    // "a.jpg?copy=b/c.jpg" is a, so a query is never read as part of the path.
    if (/\?\w+=/.test(cell)) readings.shift();
    for (const isLoose of [false, true])
      for (const reading of readings) {
        const images = isLoose ? loosely(reading.stem) : byStem.get(reading.stem);
        if (images) return { ...reading, images, isLoose };
      }
    return { ...readings[0], images: [], isLoose: false };
  };
}

/** Taken from the score of a row that fits only without a prefix, so that any row which fits as it is wins. */
const LOOSE = 1000;

const textOf = (column: Column, row: number) => String(cellValue(column, row) ?? '');

/**
 * The column that names the most images, whatever it is called. A tie goes to the id. A column of numbers
 * yields to one of file names: an annotation's number 1 is not "1.jpg".
 */
function keyColumn(table: Dataset, find: FindImages): Column | undefined {
  const matches = table.columns.map((column) => {
    const cells = new Set(range(table.rows).map((row) => textOf(column, row)));
    return [...cells].map(find).filter(({ images }) => images.length > 0);
  });
  const hasFileNames = matches.some((found) => found.some(({ extension }) => extension));
  const scores = table.columns.map(({ role }, j) => {
    if (hasFileNames && matches[j].every(({ stem, extension }) => !extension && /^\d+$/.test(stem))) return 0;
    // Namesakes are one list, so each is counted once.
    return (
      sum([...new Set(matches[j].map(({ images }) => images))].map(({ length }) => length)) +
      (role === 'id' ? 0.5 : 0)
    );
  });
  const best = argMax(scores);
  return scores[best] >= 1 ? table.columns[best] : undefined;
}

/** Matches on the file name. Where names repeat, shared folders decide, and then the extension. */
function joinFiles(table: Dataset, paths: readonly string[]) {
  const find = imageFinder(paths);
  const key = keyColumn(table, find);
  if (!key) return undefined;
  const images = paths.map(comparablePath);

  const namedFolders = new Set(range(table.rows).map((row) => find(textOf(key, row)).folders.at(-1)));

  const claims = paths.map((): { row: number; score: number }[] => []);
  const rowsWithoutImage: string[] = [];
  const unclear: string[] = [];
  for (const row of range(table.rows)) {
    const name = textOf(key, row);
    const { folders, extension, images: named, isLoose } = find(name);
    // "p1/a.jpg" is not "p2/a.jpg" if the table's folders are the images' own.
    const folder = folders.at(-1);
    const isRival = (other?: string) =>
      folder !== undefined && other !== undefined && other !== folder && namedFolders.has(other);
    const namesakes = named.filter((i) => !isRival(images[i].folders.at(-1)));
    const scores = namesakes.map(
      (i) => 2 * sharedFolders(folders, images[i].folders) + Number(extension === images[i].extension),
    );
    const score = scores[argMax(scores)];
    const best = namesakes.filter((_, i) => scores[i] === score);
    if (best.length === 0) rowsWithoutImage.push(name || `(row ${rowNumber(row)})`);
    else if (new Set(best.map((image) => [...images[image].folders, images[image].stem].join('/'))).size > 1)
      unclear.push(name);
    else for (const image of best) claims[image].push({ row, score: isLoose ? score - LOOSE : score });
  }

  const repeated: string[] = [];
  const conflicting: string[] = [];
  const loose: string[] = [];
  const rows = claims.map((all, image) => {
    const [first, ...rest] = all.sort((a, b) => b.score - a.score);
    const rivals = rest.filter(({ score }) => score === first.score);
    for (const { row } of rest.slice(rivals.length)) rowsWithoutImage.push(textOf(key, row));
    if (rivals.some(({ row }) => table.labels[row] !== table.labels[first.row])) {
      conflicting.push(paths[image]);
      return NO_ROW;
    }
    if (rivals.length > 0) repeated.push(paths[image]);
    if (first?.score < 0) loose.push(`${textOf(key, first.row)} = ${paths[image]}`);
    return first?.row ?? NO_ROW;
  });

  const findings: Finding[] = [
    [
      'These names fit several images, or images in several folders, so their rows were not used (add the folder to the name)',
      unclear,
    ],
    ['These images have several rows with different labels, so none was used', conflicting],
    ['These images have several rows, of which the first was used', repeated],
    ['These names were joined without the prefix that an upload adds', loose, 2],
  ];
  return { key, rows, rowsWithoutImage, findings, owners: undefined };
}

/**
 * Gives the `key` column, which names the images or else their slides or patients, and for each image its row or NO_ROW.
 * A table of images lends no label to one that it leaves out. A mere number, though, may fit a tile's name by chance.
 */
export function joinTable(table: Dataset, paths: readonly string[], patientOf?: ReadonlyMap<string, string>) {
  const byFile = joinFiles(table, paths);
  const joined = new Set(byFile?.rows.filter((row) => row !== NO_ROW)).size;
  const byOwner = joined === paths.length ? undefined : joinOwners(table, paths, patientOf);
  const mayBeChance = byFile?.key.type === 'numeric' && byFile.key !== byOwner?.key;
  const best = byOwner && byOwner.names + Number(mayBeChance) > joined ? byOwner : byFile;
  if (!best)
    throw new InputError(
      `No column of the table names any of the images. It needs a column of file names, such as ${paths[0]}, or of the slides or patients that begin those names or name their folders.`,
    );
  const warnings = best.findings.flatMap(([text, names, most]) =>
    names.length > 0 ? `${text}: ${listed(names, most)}.` : [],
  );
  return { ...best, warnings };
}
