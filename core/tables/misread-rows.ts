// Warnings about numbers and rows that were read as written but may not be what they seem.
import { currentCases, currentRows } from '../data/current-cases';
import { cellValue, featureColumns, rowNumber, type Dataset, type NumericColumn } from '../data/dataset';
import { notice, remedy, type Notice } from '../notice';
import { sum } from '../numbers';
import { counted, listed } from '../wording';

/** A spreadsheet's day numbers for the years 2000 to 2035. */
const [FIRST_DAY, LAST_DAY] = [36_526, 49_674];
const FEWEST_ROWS = 8;

const holdsDayNumbers = ({ values }: NumericColumn) =>
  values.every(
    (value) => Number.isNaN(value) || (Number.isInteger(value) && value >= FIRST_DAY && value <= LAST_DAY),
  ) && values.some((value) => value > 0);

function endsInTotal({ values }: NumericColumn): boolean {
  const last = values[values.length - 1];
  if (!(last > values[0])) return false;
  const above = values.subarray(0, -1);
  const total = sum(above.some(Number.isNaN) ? above.filter((value) => !Number.isNaN(value)) : above);
  return Math.abs(total - last) < 1e-6 * last && above.filter((value) => value > 0).length > 2;
}

/** Such as a heading over a group of cases. */
function blankRowWarnings(dataset: Dataset): Notice[] {
  const features = featureColumns(dataset);
  const blank = currentRows(dataset).filter((row) =>
    features.every((column) => cellValue(column, row) === null),
  );
  if (features.length < 2 || blank.length === 0) return [];
  return [
    notice(
      `${counted(blank.length, 'row has', 'rows have')} no value in any feature, and may be no case. See data row ${listed(blank.map((row) => String(rowNumber(row))))}.`,
    ),
  ];
}

export function misreadWarnings(dataset: Dataset): Notice[] {
  const warnings = blankRowWarnings(dataset);
  if (dataset.rows < FEWEST_ROWS) return warnings;
  const columns = featureColumns(currentCases(dataset)).filter((column) => column.type === 'numeric');
  const days = columns.filter(holdsDayNumbers).map(({ name }) => name);
  if (days.length > 0)
    warnings.push(
      notice(
        `These may be dates that a spreadsheet saved as day numbers: ${listed(days)}.`,
        remedy('leave one out', 'ignore'),
      ),
    );
  if (columns.filter(endsInTotal).length > columns.length / 3)
    warnings.push(
      notice('The last row is the sum of the others, but was read as a case. Delete it if it is a total.'),
    );
  return warnings;
}
