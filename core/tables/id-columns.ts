// Finds the columns that name cases or patients rather than measure them.
import {
  isBareNoun,
  isGroupName,
  isIdName,
  isImageName,
  isMeasurementName,
  isRedcap,
} from '../data/column-names';
import type { Column } from '../data/dataset';
import type { RawTable } from '../formats/raw-table';
import { profile } from './profile';

/** In a shorter table, measurements can look like ids by chance. */
const FEWEST_ROWS = 10;
/** A bare "patient" or "case" with no more values than this is a category. */
const MOST_KINDS = 5;

/** A patient's id that repeats less often than this is taken for a slip, and still names the cases. */
const MOSTLY_DISTINCT = 0.9;
const PICTURE_FILE =
  /\.(svs|ndpi|mrxs|scn|vsi|bif|czi|nd2|lif|qptiff|tiff?|png|jpe?g|bmp|dcm|nii(\.gz)?|nrrd|mha)\b/i;

const namesPictures = (column: Column) =>
  column.type !== 'numeric' &&
  column.levels.length > 0 &&
  column.levels.every((level) => PICTURE_FILE.test(level));

function countsRows(column: Column): boolean {
  if (column.type !== 'numeric' || column.values.length < FEWEST_ROWS) return false;
  const [start] = column.values;
  return (start === 0 || start === 1) && column.values.every((value, row) => value === start + row);
}

/** Row names, or whole numbers that rise down the table, are long, or are padded with zeros. */
function firstLooksLikeId(table: RawTable, column: Column): boolean {
  const { rows, layout } = table;
  const { whole, distinct, present } = profile(column);
  const { unnamed = false } = table.columns[0];
  if (present < rows || column.type === 'date') return false;
  if (column.type !== 'numeric') return distinct > 0.8 * rows && (unnamed || column.type === 'text');
  if (!whole || isMeasurementName(column.name)) return false;
  if (unnamed && layout?.header && distinct === rows && !table.columns[1]?.unnamed) return true;
  if (rows < FEWEST_ROWS || distinct <= 0.8 * rows) return false;
  const { values } = column;
  return (
    values.every((value, row) => row === 0 || value > values[row - 1]) ||
    (unnamed && values.every((value) => value >= 1000))
  );
}

/** The `open` columns that could be the id or the group, each with the likeliest first, and those that name pictures. */
export function findIdColumns(table: RawTable, columns: readonly Column[], open: readonly number[]) {
  const share = (j: number) => profile(columns[j]).distinct / table.rows;
  const isCode = (j: number) => {
    const { whole, distinct } = profile(columns[j]);
    const varied = distinct > MOST_KINDS || distinct === table.rows || !isBareNoun(columns[j].name);
    return varied && distinct > 0 && (whole || columns[j].type !== 'numeric');
  };
  const isPadded = (j: number) => {
    const column = columns[j];
    if (column.type !== 'numeric' || !Number.isInteger(column.values[0]) || table.format === 'libsvm')
      return false;
    const mayBeCode = new Set(column.values.subarray(0, 100)).size > 0.9 * Math.min(100, table.rows);
    return mayBeCode && table.columns[j].cells().some((cell) => /^0\d\d+$/.test(cell));
  };
  const isUniqueWord = (j: number) => {
    const column = columns[j];
    return column.type === 'text' && share(j) === 1 && !column.levels.some((level) => level.includes(' '));
  };

  const subjects = open.filter(
    (j) => (isGroupName(columns[j].name) || /^group$/i.test(columns[j].name)) && isCode(j),
  );
  // A bare "image" of two values says whether there is one.
  const isFlag = (j: number) => /^image$/i.test(columns[j].name) && profile(columns[j]).distinct <= 2;
  const pictures = open.filter(
    (j) => namesPictures(columns[j]) || (isImageName(columns[j].name) && isCode(j) && !isFlag(j)),
  );
  const repeats = (j: number) => profile(columns[j]).distinct < profile(columns[j]).present;
  const groups = [
    ...subjects.filter((j) => share(j) < 1),
    // All the cells of a single picture could not be split at all.
    ...pictures.filter((j) => repeats(j) && profile(columns[j]).distinct > 1),
  ].sort((a, b) => share(a) - share(b));
  // REDCap's first column is the record's id, however many rows the record has.
  const recordId = isRedcap(columns.map(({ name }) => name)) ? 0 : -1;
  const isShared = (j: number) =>
    (pictures.includes(j) || groups.includes(j)) && repeats(j) && share(j) < MOSTLY_DISTINCT;
  // A code such as county_id takes few values and is not the first column: it describes a case, and does not name one.
  const named = open.filter((j) => isIdName(columns[j].name) && isCode(j) && (j === 0 || share(j) > 0.5));
  const ids = [
    ...open.filter((j) => table.columns[j].role === 'id'),
    ...named.sort((a, b) => share(b) - share(a)),
    ...subjects.filter((j) => share(j) === 1),
    ...open.filter((j) => j === 0 && firstLooksLikeId(table, columns[0])),
    ...open.filter((j) => isPadded(j) || isUniqueWord(j)),
    ...open.filter((j) => countsRows(columns[j])),
  ];
  return { ids: ids.filter((j) => j === recordId || !isShared(j)), groups, pictures };
}
