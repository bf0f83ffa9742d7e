import { mean, range, sum } from '../numbers';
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
    const own = Float64Array.from(scores, (row) => row[label]);
    const sides = [true, false].map((side) =>
      range(truth.length).filter((row) => (truth[row] === label) === side),
    );
    if (sides[1].length === 0) return 0.5;
    const centre = mean(own);
    const width = SOFTNESS * mean(own.map((score) => Math.abs(score - centre))) || 1;
    const wins = sides.map((rows, side) => {
      const stride = Math.ceil(sides[1 - side].length / MOST_OPPONENTS);
      const opponents = sides[1 - side].filter((_, i) => i % stride === 0);
      const factor = (side === 0 ? 0.25 : -0.25) / width;
      return rows.map((row) => {
        let total = 0;
        for (const other of opponents)
          total += Math.max(0, Math.min(1, 0.5 + factor * (own[row] - own[other])));
        return total / opponents.length;
      });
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
