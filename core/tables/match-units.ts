// Brings a column into the unit that the dataset or model has it in, or asks where that is not certain.
import type { NumericColumn } from '../data/dataset';
import { conversionFactor, scaled, unitOfName } from '../data/units';
import { largestOf, type Findings } from '../formats/options';
import { notice, remedy } from '../notice';

/** A column that never passes this may hold fractions of 1. */
const LARGEST_FRACTION = 1.5;

export interface EarlierColumn {
  readonly unit?: string;
  readonly largest?: number;
  /** False if it is from the first release, which did not keep units. */
  readonly unitIsKnown: boolean;
}

export function scaledColumn(column: NumericColumn, factor: number): NumericColumn {
  return factor === 1 ? column : { ...column, values: column.values.map((value) => scaled(value, factor)) };
}

const spelled = (value: number, unit = '') => `${value}${unit === '%' ? '' : ' '}${unit}`.trim();

/** What to multiply the column by. `unit` is the one that its cells were written with. */
export function unitFactor(
  column: NumericColumn,
  unit: string | undefined,
  earlier: EarlierColumn,
  findings: Findings,
): number {
  const { name } = column;
  const wanted = earlier.unit ?? (unit === undefined ? undefined : unitOfName(name));
  if (unit === wanted) return 1;
  const example = column.values.find((value) => value !== 0 && !Number.isNaN(value));
  if (example === undefined) return 1;
  const written = spelled(example, unit);
  const reading = (factor: number) => spelled(scaled(example, factor), wanted);

  function settle(factor: number, reason: string): number {
    findings.warnings.push(notice(`Column "${name}" ${reason}: ${written} was read as ${reading(factor)}.`));
    return factor;
  }
  function ask(doubt: string, factors: readonly number[]): number {
    findings.questions.push({
      text: `Column "${name}" ${doubt}.`,
      remedies: [
        ...factors.map((factor) =>
          remedy(`read ${written} as ${reading(factor)}`, 'multiply', `${name}=${factor}`),
        ),
        ...(factors.length > 1 ? [] : [remedy('convert it', 'multiply', `${name}=FACTOR`)]),
      ],
      converts: factors.length > 1 ? undefined : name,
      answers: factors.map((factor) => ({
        text: `Read ${written} as ${reading(factor)}`,
        options: { scale: [[name, factor]] },
      })),
    });
    return 1;
  }

  if (unit !== undefined && wanted !== undefined) {
    const factor = conversionFactor(unit, wanted);
    if (factor === 1) return 1;
    if (factor !== undefined) return settle(factor, `is in ${unit} here, and was in ${wanted} before`);
    return ask(`is in ${unit} here, but was in ${wanted} before, and no one factor converts them`, [1]);
  }
  const { largest = Infinity } = earlier;
  if (unit === '%') {
    if (largest > LARGEST_FRACTION) return settle(1, 'had no percent sign before');
    if (largestOf(column) > 3 * LARGEST_FRACTION) return settle(0.01, 'held fractions before');
    return ask(
      `had no percent sign before, so ${written} could be ${reading(1)} or ${reading(0.01)}`,
      [1, 0.01],
    );
  }
  if (wanted === '%' && largest > LARGEST_FRACTION && largestOf(column) <= 1)
    return ask(`held percentages before, so ${written} could be ${reading(1)} or ${reading(100)}`, [1, 100]);
  if (unit === undefined) return settle(1, `has no unit here, and was in ${wanted} before`);
  if (!earlier.unitIsKnown) return settle(1, 'has no earlier unit on record, so check that it was the same');
  return ask(
    `is in ${unit} here, but had no unit before, so it could have been in ${unit} or in another`,
    [1],
  );
}
