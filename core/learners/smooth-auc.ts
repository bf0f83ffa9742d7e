import { softWins } from '../kernels/routines';
import { mean, sum } from '../numbers';
import type { Scores } from './scores';

/** As a share of the scores' spread. With few labels many candidates tie on the plain AUC, and this tells them apart. */
const SOFTNESS = 0.15;
/** A case is set against at most this many of the other side. */
const MOST_OPPONENTS = 200;

/** The mean over the classes of an AUC with part marks for a close pair. It guides choices and is never reported. */
export function smoothAuc(truth: Int32Array, scores: Scores) {
  const present = [...new Set(truth)];
  const labels = present.length === 2 ? present.slice(1) : present;
  const parts = new Float64Array(truth.length);
  const aucs = labels.map((label) => {
    const own = scores.map((row) => row[label]);
    const sides: number[][] = [[], []];
    truth.forEach((one, row) => sides[Number(one !== label)].push(row));
    if (sides[1].length === 0) return 0.5;
    const centre = mean(own);
    const width = SOFTNESS * mean(own.map((score) => Math.abs(score - centre))) || 1;
    const wins = sides.map((rows, side) => {
      const stride = Math.ceil(sides[1 - side].length / MOST_OPPONENTS);
      const opponents = sides[1 - side].filter((_, i) => i % stride === 0);
      const scaled = (row: number) => ((side === 0 ? 0.25 : -0.25) * (own[row] - centre)) / width;
      return softWins(rows.map(scaled), opponents.map(scaled)).map((total) => total / opponents.length);
    });
    const auc = mean(wins.map(mean));
    sides.forEach((rows, side) =>
      rows.forEach((row, i) => (parts[row] += (wins[side][i] - auc) / rows.length / labels.length)),
    );
    return auc;
  });
  return {
    value: mean(aucs),
    /** Each case's part in the error of `value`. */
    parts,
    /** The standard error of its lead over another on the same cases. */
    errorOfGap: (other: { parts: Float64Array }) =>
      Math.sqrt(sum(parts.map((part, row) => (part - other.parts[row]) ** 2))),
  };
}
export type SmoothAuc = ReturnType<typeof smoothAuc>;
