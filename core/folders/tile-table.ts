// A table with a row for each tile of some slides. It is written and read row by row, as a cohort's is too large to hold as text.
import { currentRows } from '../data/current-cases';
import {
  cellValue,
  columnWithRole,
  EXCLUDED,
  featureColumns,
  rowNumber,
  textColumn,
  type Dataset,
} from '../data/dataset';
import { parsePlain } from '../data/number-text';
import { classKey } from '../data/spelling';
import { meanOfTiles, TILE_PLACE, type Tiles } from '../data/tiles';
import { InputError } from '../errors';
import { csvLine, csvStart } from '../formats/csv';
import { EXTRACTOR_COLUMN, stampedOrigin } from '../formats/export-columns';
import { noFindings, warnInto, type ReadOptions } from '../formats/options';
import {
  checkNames,
  namesOf,
  tooLarge,
  valuesColumn,
  type RawColumn,
  type RawTable,
} from '../formats/raw-table';
import { tabulate } from '../formats/write-table';
import { findExtractor } from '../imaging/extractors';
import { LIMITS } from '../limits';
import { range } from '../numbers';
import { understandRaw, type Reading } from '../tables/read-table';
import { counted, listed } from '../wording';
import { findDuplicates, type Fingerprint } from './duplicates';
import { keepingTogether } from './import-plan';

/** Holds a tile's side and then, from `extract`, a `SlideSource`. It is text, so that no program takes it for features. */
export const SOURCE_COLUMN = 'consilium_slide';
/** The class of the region that holds a tile, where the label is its slide's. */
const REGION_COLUMN = 'consilium_region';

/** Which of a folder's slides it is, counting from 1. */
export interface SlideSource extends Fingerprint {
  readonly number: number;
  readonly of: number;
}

export const isTileHeader = (names: readonly string[]) =>
  [...TILE_PLACE, EXTRACTOR_COLUMN].every((name) => names.includes(name));

/** Nine digits give any single-precision number back, and most measures have only six. */
function shortest(value: number): number {
  const short = Number(value.toPrecision(6));
  return Math.fround(short) === value ? short : Number(value.toPrecision(9));
}

/** The CSV text, a slide at a time. Only if no slide has a label are the regions' classes the labels. */
export function* tileTableText(dataset: Dataset, sources: readonly SlideSource[] = []): Generator<string> {
  const { features = [], ofRow = [] } = dataset.tiles ?? {};
  const id = columnWithRole(dataset, 'id');
  const measured = new Set(features);
  const used = new Set(namesOf(featureColumns(dataset)));
  const kept = range(features.length).filter((j) => used.has(features[j]));
  const columns = dataset.columns.filter((column) => column !== id && !measured.has(column.name));
  const { header, cellsOf } = tabulate({ ...dataset, columns });
  const others = header.map((name) => (TILE_PLACE.includes(name) ? `${name}_` : name));
  const texts = dataset.columns.flatMap((column) => (column.type === 'numeric' ? [] : column.levels));
  const hasRegions =
    dataset.labels.some((label) => label >= 0) &&
    ofRow.some((own) => own?.labels?.some((label) => label >= 0));
  yield (
    csvStart([...others, ...dataset.classes, ...texts]) +
    csvLine([
      ...TILE_PLACE,
      ...kept.map((j) => features[j]),
      SOURCE_COLUMN,
      ...(hasRegions ? [REGION_COLUMN] : []),
      ...others,
    ])
  );
  for (const row of currentRows(dataset)) {
    const tiles = ofRow[row];
    if (!tiles) continue;
    const { side, x, y, labels, features: values } = tiles;
    const name = csvLine([(id && cellValue(id, row)) ?? rowNumber(row)]).trimEnd();
    const from = sources.at(row);
    const source = `side ${side}${from ? ` ${from.number} ${from.of} ${from.sha256} ${from.hash}` : ''}`;
    const cells = cellsOf(row);
    const lines = range(x.length).map((tile) => {
      if (labels?.[tile] === EXCLUDED) return '';
      const own = kept.map((j) => shortest(values[tile * features.length + j]));
      const region = dataset.classes[labels?.[tile] ?? -1] ?? '';
      const rest = hasRegions ? [region, ...cells] : region ? cells.with(-1, region) : cells;
      return [name, x[tile], y[tile], ...own, csvLine([source, ...rest])].join();
    });
    yield lines.join('');
  }
}

/** One file's rows, with its header first. */
export interface TilePart extends Pick<RawTable, 'format' | 'delimiter'> {
  readonly name: string;
  rows(): Iterable<{ readonly cells: readonly string[]; readonly line: number }>;
}

interface Gathered {
  readonly name: string;
  readonly part: string;
  /** Its first row's other cells. */
  readonly cells: string[];
  readonly places: Map<string, number[]>;
  /** Each tile's, as a `classKey`. */
  readonly regions: string[];
  values: Float32Array;
}

const extractorOf = (stamp: string) =>
  stampedOrigin([textColumn(EXTRACTOR_COLUMN, 'ignored', [stamp])]).extractor;

function layoutOf(header: readonly string[], stamp: string) {
  checkNames(header, 'the header');
  const extractor = extractorOf(stamp);
  const known = new Set(extractor && findExtractor(extractor).features.map(({ name }) => name));
  const all = range(header.length);
  const others = all.filter(
    (j) => !known.has(header[j]) && ![...TILE_PLACE, REGION_COLUMN].includes(header[j]),
  );
  return { header, stamp, others, measured: all.filter((j) => known.has(header[j])) };
}

/** Rows may come in any order, and files that were joined end to end may repeat their header. */
function gather(parts: readonly TilePart[], withValues: boolean) {
  const slides = new Map<string, Gathered>();
  const varying = new Set<string>();
  let layout: ReturnType<typeof layoutOf> | undefined;
  let held = 0;
  for (const part of parts) {
    let header: readonly string[] | undefined;
    let at: number[] = [];
    for (const { cells, line } of part.rows()) {
      const fault = (text: string) => new InputError(`${part.name}, line ${line}: ${text}`);
      if (isTileHeader(cells)) {
        header = structuredClone(cells).map((name, j) => name || `#${j + 1}`);
        at = [...TILE_PLACE, EXTRACTOR_COLUMN, REGION_COLUMN].map((name) => cells.indexOf(name));
        if (layout && header.join() !== layout.header.join())
          throw fault(
            `its columns are not those of ${parts[0].name}. Extract every part with the same flags.`,
          );
        continue;
      }
      if (cells.length !== header?.length) throw fault('the row is cut short, or has too many cells.');
      const [name, x, y, stamp, region] = at.map((j) => cells[j]);
      const place = [Number(x), Number(y)];
      if (!name || !x || !y || !place.every(Number.isInteger))
        throw fault('the row is no tile, as it lacks a slide, x or y.');
      const { others, measured } = (layout ??= layoutOf(header, structuredClone(stamp)));
      if (stamp !== layout.stamp)
        throw fault(`it was not measured as ${parts[0].name} was. Extract every part with the same flags.`);
      // A cell that is kept uncopied would keep the whole piece of text that it was cut from.
      const slide: Gathered = slides.get(name) ?? {
        ...structuredClone({ name, cells: others.map((j) => cells[j]) }),
        ...{ part: part.name, places: new Map(), regions: [], values: new Float32Array() },
      };
      slides.set(slide.name, slide);
      if (slide.part !== part.name || slide.places.has(place.join()))
        throw fault(`${name} is there twice, as ${slide.part} has it too. Keep one copy of each part.`);
      for (const [k, j] of others.entries())
        if (cells[j] !== slide.cells[k] && classKey(cells[j]) !== classKey(slide.cells[k]))
          varying.add(header[j]);
      const start = slide.places.size * measured.length;
      slide.places.set(place.join(), place);
      slide.regions.push(region ? structuredClone(classKey(region)) : '');
      if (!withValues) continue;
      if ((held += measured.length) > LIMITS.tileValues) throw tooLarge(LIMITS.tileValues, 'values of tiles');
      if (start === slide.values.length) {
        const full = slide.values;
        (slide.values = new Float32Array(2 * start || measured.length)).set(full);
      }
      for (const [k, j] of measured.entries()) {
        const value = parsePlain(cells[j], cells[j].includes(',') ? ',' : '.');
        if (Number.isNaN(value)) throw fault(`"${cells[j]}" in column "${header[j]}" is not a number.`);
        slide.values[start + k] = value;
      }
    }
  }
  if (!layout) throw new InputError('The file has a header but no data rows.');
  return { ...layout, slides: [...slides.values()], varying };
}

function sourceIn(cell = ''): { side: number; source?: SlideSource } {
  const [, side, number, of, sha256, hash] = cell.split(' ');
  return {
    side: Number(side),
    source: hash ? { number: Number(number), of: Number(of), sha256, hash } : undefined,
  };
}

/** Fewer may lie evenly apart by chance, where the slides between them could not be read. */
const FEWEST_IN_STEP = 5;
const divisor = (a: number, b: number): number => (b === 0 ? Math.abs(a) : divisor(b, a % b));

/** The I-th of N parts has every N-th slide, so the slides that are there tell which parts are not. */
function missingParts(slides: readonly { part: string; source?: SlideSource }[]): string[] {
  const sources = slides.flatMap(({ part, source }) => (source ? { ...source, part } : []));
  const total = sources[0]?.of;
  if (sources.length >= total || sources.some(({ of }) => of !== total) || !total) return [];
  const oneOf = new Map(sources.map(({ part, number }) => [part, number]));
  const count = sources.reduce((all, { part, number }) => divisor(all, number - (oneOf.get(part) ?? 0)), 0);
  const present = new Set(sources.map(({ number }) => (number - 1) % count));
  const absent = range(count).flatMap((part) => (present.has(part) ? [] : String(part + 1)));
  const why =
    absent.length > 0 && (oneOf.size > 1 || sources.length >= FEWEST_IN_STEP)
      ? `Of ${count} parts, these are missing: ${listed(absent)}.`
      : 'A part is missing, or a slide could not be read.';
  return [`The tiles are of ${sources.length} of the folder’s ${counted(total, 'slide')}. ${why}`];
}

export interface TileReading extends Reading {
  /** For each slide. */
  readonly sources: readonly (SlideSource | undefined)[];
  /** Says so if the folder that was measured had more slides. It is among the warnings too. */
  readonly missing: string[];
  /** The label, the group or a feature differs within a slide, and the dataset has only its first tile's. */
  readonly differs: boolean;
}

/** A dataset with a row for each slide. Without `withValues` it has neither tiles nor what was measured in them. */
export function readTileTable(
  parts: readonly TilePart[],
  options: ReadOptions,
  withValues = true,
): TileReading {
  const { header, others, measured, varying, ...gathered } = gather(parts, withValues);
  const names = others.map((j) => header[j]);
  const features = withValues ? measured.map((j) => header[j]) : [];
  const slides = gathered.slides
    .map((slide) => ({ ...slide, ...sourceIn(slide.cells[names.indexOf(SOURCE_COLUMN)]) }))
    .sort((a, b) => (a.source?.number ?? 0) - (b.source?.number ?? 0));
  const ofRow = slides.map(({ side, places, values }): Tiles => {
    const [x, y] = [0, 1].map((axis) => Int32Array.from(places.values(), (place) => place[axis]));
    const length = x.length * features.length;
    return { side, x, y, features: length < values.length ? values.slice(0, length) : values };
  });
  const means = ofRow.map(meanOfTiles);
  const columns: RawColumn[] = [
    { name: TILE_PLACE[0], role: 'id', cells: () => slides.map(({ name }) => name) },
    ...features.map((name, j): RawColumn => ({
      ...valuesColumn(
        name,
        Float64Array.from(means, (mean) => mean[j]),
      ),
      role: 'feature',
    })),
    ...names.flatMap((name, k) =>
      // Row numbers that R or pandas added have no name.
      name === SOURCE_COLUMN || (name.startsWith('#') && varying.has(name))
        ? []
        : { name, cells: () => slides.map(({ cells }) => cells[k]) },
    ),
  ];
  const [{ format, delimiter }] = parts;
  const table = { format, delimiter, rows: slides.length, columns, place: (row: number) => slides[row].name };
  const findings = noFindings();
  const warn = warnInto(findings);
  const missing = missingParts(slides);
  for (const text of missing) warn(text);
  const reading = understandRaw(
    table,
    { decimal: delimiter === ',' ? '.' : undefined, ...options },
    findings,
  );
  const { dataset, labelNames } = reading;
  if (dataset.rows !== slides.length || options.scale?.some(([name]) => features.includes(name)))
    throw new InputError('The rows of a table of tiles cannot be joined, nor its measurements multiplied.');

  const sources = slides.map(({ source }) => source);
  const copies = sources.every((source) => source !== undefined) ? findDuplicates(sources) : [];
  const slideNames = slides.map(({ name }) => name);
  for (const { images } of copies)
    warn(`Duplicate slides are kept in one fold: ${images.map((row) => slideNames[row]).join(' = ')}.`);
  const used = dataset.columns.flatMap(({ name, role }) =>
    role === 'feature' || role === 'group' ? name : [],
  );
  const kept = dataset.columns.filter(({ name }) => !varying.has(name));
  const classes = dataset.classes.map((name) => classKey(name));
  const labelled = ofRow.map((own, row) => {
    const labels = Int32Array.from(slides[row].regions, (region) => classes.indexOf(region));
    return labels.some((label) => label >= 0) ? { ...own, labels } : own;
  });
  return {
    ...reading,
    dataset: {
      ...dataset,
      columns: keepingTogether(kept, slideNames, copies),
      ...(withValues && { tiles: { features, ofRow: labelled } }),
    },
    sources,
    missing,
    differs: [...labelNames, ...used].some((name) => varying.has(name)),
  };
}
