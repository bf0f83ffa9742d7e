import { cellValue, textColumn, UNLABELLED, type Column, type Dataset } from '../../data/dataset';
import { classKey } from '../../data/spelling';
import { IMAGE_EXTENSION } from '../../folders/file-formats';
import { groupBy } from '../../group-by';
import type { PackColumn, ReadingPack } from './pack';

/** A column that spells the label of this share of the labelled cases is a copy of the labels. */
const COPY_SHARE = 0.9;
const FEWEST_FOR_A_CODE = 10;

export interface LabelledCase {
  readonly row: number;
  readonly className: string;
}

/** Such as M and B for the classes: each value goes with one class, and each class with one value. */
function recodesLabels(column: Column, labelled: readonly LabelledCase[]): boolean {
  const byValue = [...groupBy(labelled, ({ row }) => cellValue(column, row)).values()];
  const classes = new Set(labelled.map(({ className }) => className));
  return (
    labelled.length >= FEWEST_FOR_A_CODE &&
    classes.size > 1 &&
    byValue.length === classes.size &&
    byValue.every((own) => own.every(({ className }) => className === own[0].className))
  );
}

/** Why a column cannot go into a blind pack, or null if it can. `labelled` may be a sample. */
export function giveaway(column: Column, labelled: readonly LabelledCase[]): string | null {
  if (column.role === 'id' || column.role === 'group') return 'names the cases';
  if (column.type !== 'numeric' && column.levels.some((level) => IMAGE_EXTENSION.test(level)))
    return 'holds file names';
  const filled = labelled.filter(({ row }) => cellValue(column, row) !== null);
  if (column.role === 'feature' || filled.length === 0) return null;
  const same = filled.filter(
    ({ row, className }) => classKey(String(cellValue(column, row))) === classKey(className),
  );
  return same.length >= COPY_SHARE * filled.length || recodesLabels(column, filled)
    ? 'repeats the labels'
    : null;
}

/** A name that none of `taken` has. */
export function freeName(name: string, taken: readonly { name: string }[]): string {
  return taken.some((other) => other.name === name) ? freeName(`${name}_`, taken) : name;
}

function unpackColumn({ name, type, shownAs, cells }: PackColumn): Column {
  const role = shownAs === 'value' ? 'feature' : 'metadata';
  if (type === 'numeric')
    return {
      name,
      role,
      type,
      values: Float64Array.from(cells, (cell) => (typeof cell === 'number' ? cell : NaN)),
    };
  return textColumn(
    name,
    role,
    cells.map((cell) => (cell === null ? null : String(cell))),
    type,
  );
}

/** The dataset in which a colleague reads a pack. */
export function packDataset({ codes, columns, classes }: ReadingPack): Dataset {
  return {
    rows: codes.length,
    columns: [textColumn(freeName('case', columns), 'id', codes, 'text'), ...columns.map(unpackColumn)],
    labelName: null,
    classes: classes.map(({ name }) => name),
    labels: new Int32Array(codes.length).fill(UNLABELLED),
    origin: {},
  };
}
