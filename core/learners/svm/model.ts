import { z } from 'zod';
import { tableFromRows, tableRow, type Table } from '../../data/table';
import { KernelMatrix } from '../../kernels/kernel-matrix';
import { dot, range } from '../../numbers';
import { scoresOfDecisions, type Scores } from '../scores';
import { advisedScores, overridingAdvice, predictionAdvice, type PredictionAdvice } from './advice';
import type { OneVsRest } from './one-vs-rest';

export const classCount = (machines: readonly unknown[]) => Math.max(2, machines.length);

/** The kernel works in 32-bit floats, on γ times squared lengths. */
const withinKernelRange = ({ gamma, vectors }: { gamma: number; vectors: number[][] }) =>
  vectors.every((vector) =>
    Number.isFinite(Math.fround(4 * gamma * vector.reduce((total, x) => total + x * x, 1))),
  );

export const svmModel = z
  .object({
    gamma: z.number().positive(),
    /** The support vectors, scaled. A case-free copy has random points instead, and a `linear` term. */
    vectors: z.array(z.array(z.number()).min(1)).min(1),
    /** One for two classes, else one a class. `coefficients` are yα, one a vector. */
    machines: z
      .array(
        z.object({
          coefficients: z.array(z.number()),
          bias: z.number(),
          linear: z.array(z.number()).optional(),
        }),
      )
      .min(1),
    /** An adviser's `row` indexes `vectors`. */
    advice: predictionAdvice.nullable(),
  })
  .refine(
    ({ vectors, machines, advice }) =>
      machines.length !== 2 &&
      vectors.every((vector) => vector.length === vectors[0].length) &&
      machines.every(({ coefficients }) => coefficients.length === vectors.length) &&
      machines.every(({ linear = vectors[0] }) => linear.length === vectors[0].length) &&
      (advice?.advisers ?? []).every(
        ({ row, label }) => row < vectors.length && label < classCount(machines),
      ),
  )
  .refine(withinKernelRange);
export type SvmModel = z.infer<typeof svmModel>;

export function extractModel(svm: OneVsRest, x: Table, gamma: number, advice?: PredictionAdvice): SvmModel {
  const { machines } = svm.kernel;
  const adviserRows = new Set(advice?.advisers.map(({ row }) => row));
  const support = range(x.rows).filter(
    (row) => adviserRows.has(row) || machines.some(({ coefficients }) => coefficients[row] !== 0),
  );
  // A fit on one class has no support vector, but a model still needs its width.
  const rows = support.length > 0 ? support : [0];
  return {
    gamma,
    vectors: rows.map((row) => tableRow(x, row)),
    machines: machines.map(({ coefficients, bias }) => ({
      coefficients: rows.map((row) => coefficients[row]),
      bias,
    })),
    advice: advice
      ? { ...advice, advisers: advice.advisers.map((one) => ({ ...one, row: rows.indexOf(one.row) })) }
      : null,
  };
}

export function withAdvice(
  scores: number[],
  advice: PredictionAdvice | null | undefined,
  kernelRow: () => ArrayLike<number>,
): number[] {
  const overriding = advice && overridingAdvice(scores, advice.advisers, kernelRow, advice.threshold);
  return overriding ? advisedScores(scores, overriding, advice.threshold) : scores;
}

/** Eq. 3 before its sign is taken. */
function decisionValue(coefficients: readonly number[], bias: number, kernelRow: Float32Array): number {
  let total = bias;
  for (let i = 0; i < coefficients.length; i++) total += coefficients[i] * kernelRow[i];
  return total;
}

/** Importance and reasons score one model hundreds of times. */
const vectorTables = new WeakMap<number[][], Table>();

export function scoreSvm({ gamma, vectors, machines, advice }: SvmModel, x: Table): Scores {
  const table = vectorTables.get(vectors) ?? tableFromRows(vectors);
  vectorTables.set(vectors, table);
  const kernel = new KernelMatrix(table, { gamma, storeBytes: 0 });
  return range(x.rows).map((row) => {
    const kernelRow = kernel.against(x, row);
    const decisions = machines.map(({ coefficients, bias, linear }) =>
      decisionValue(coefficients, linear ? bias + dot(linear, tableRow(x, row)) : bias, kernelRow),
    );
    return withAdvice(scoresOfDecisions(decisions), advice, () => kernelRow);
  });
}
