// A clinic's register, and the ways in which its exports are written.
import fc from 'fast-check';
import { range } from '@core/numbers';

export const CLASSES = ['benign', 'malignant'];
export const COLUMNS = ['Patient', 'Visit', 'Site', 'Weight', 'Size (mm)', 'CRP', 'Dose', 'Stage'];
const PATIENTS = 8;
export const REGISTER = range(3 * PATIENTS);
/** Two visits of most patients. */
export const FIRST_CASES = range(14);

/** Visits of one patient agree in most values, and a day may be taken for a month. */
export function visit(index) {
  const [patient, round] = [index % PATIENTS, Math.floor(index / PATIENTS)];
  return {
    Sample: `S${index + 101}`,
    Patient: `P${patient + 11}`,
    Visit: `2024-0${3 + round}-${['04', '03', '15', '28'][(patient + round) % 4]}`,
    Site: patient % 4 === 0 ? 'north' : 'south',
    Weight: 60.5 + ((index * 7) % 24),
    'Size (mm)': 11 + 3 * patient,
    CRP: [5, null, 17.2, 0.5, 5, 12.5, null, 8][patient],
    Dose: [0.5, 1, 2][patient % 3],
    Stage: ['I', 'N/A', 'II', '-'][patient % 4],
  };
}

export const newValues = fc.record(
  {
    'Size (mm)': fc.constantFrom(5, 11, 16, 40),
    CRP: fc.constantFrom(5, 0.5, 21.2, null),
    Dose: fc.constantFrom(0.5, 1, 2),
    Stage: fc.constantFrom('I', 'II', 'N/A'),
  },
  { requiredKeys: [] },
);

const mostly = (usual, ...others) => fc.constantFrom(usual, usual, usual, ...others);
export const PLAIN = { decimal: '.', dayFirst: false, size: 'mm', label: 'Diagnosis' };
export const dialect = fc.record({
  decimal: fc.constantFrom('.', ','),
  dayFirst: mostly(false, true),
  size: mostly('mm', 'cm in the heading', 'cm in the cells'),
  label: mostly('Diagnosis', 'Final histology'),
});

export const BELOW_LIMIT = '<0,5';

export function registerFile(lines, hasSamples, { decimal, dayFirst, size, label }) {
  const number = (value) => String(value).replace('.', decimal);
  const written = {
    Visit: (day) => (dayFirst ? day.split('-').reverse().join('.') : day),
    Weight: number,
    'Size (mm)': (mm) => (size === 'mm' ? mm : number(mm / 10) + (size === 'cm in the cells' ? ' cm' : '')),
    CRP: (value) => (value === null ? BELOW_LIMIT : number(value)),
    Dose: (value) => number(value.toFixed(1)),
  };
  const columns = hasSamples ? ['Sample', ...COLUMNS] : COLUMNS;
  const headings = columns.map((name) => (size === 'cm in the heading' ? name.replace('mm', 'cm') : name));
  const rows = lines.map(({ cells, name }) => [
    ...columns.map((column) => (written[column] ?? String)(cells[column])),
    name ?? '',
  ]);
  return [[...headings, label], ...rows].map((row) => row.join(';')).join('\n');
}

/** A stored cell, as what it means. */
export function meaning(column, cell) {
  if (column === 'Visit') return cell?.replace(/^(\d\d)\.(\d\d)\.(\d{4})$/, '$3-$2-$1');
  return column === 'Dose' && typeof cell === 'string' ? Number(cell.replace(',', '.')) : cell;
}
