// One score for a slide from its tiles', or for a patient from their cases'.
import { z } from 'zod';
import { twoClassScores, type Scores } from '../learners/scores';
import { argMax, clamp, countCodes, mean, range } from '../numbers';
import { plattFit } from './calibration';

export const pooling = z.object({
  /** A class's pooled score is the mean of this share of its scores, the highest. */
  share: z.number().gt(0).max(1),
  /** Of two classes, the one whose highest scores count. The other's is then their opposite. */
  towards: z.int().min(0).max(1).nullable(),
  /** Added to each class's, as a pooled score has a boundary of its own. */
  offsets: z.array(z.number()),
});
export type Pooling = z.infer<typeof pooling>;

export const PLAIN_MEAN: Pooling = { share: 1, towards: null, offsets: [] };
/** The highest scores alone matter where disease fills little of a slide. */
const SHARES = [1, 1 / 4, 1 / 20];
/** What a smaller share must gain in log likelihood, as for one more parameter (Akaike). */
const LEAST_GAIN = 1;

export function poolScores(members: Scores, { share, towards, offsets }: Pooling): number[] {
  const highest = (label: number) =>
    mean(
      members
        .map((own) => own[label])
        .sort((a, b) => b - a)
        .slice(0, Math.ceil(share * members.length)),
    );
  const pooled =
    towards === null
      ? members[0].map((_, label) => highest(label))
      : twoClassScores(highest(towards) * (towards === 1 ? 1 : -1));
  return pooled.map((score, label) => score + (offsets[label] ?? 0));
}

/** From inner out-of-fold scores, a list for each slide or patient. Its boundary gives every class the same weight. */
export function choosePooling(
  bags: readonly Scores[],
  truth: readonly number[],
  classes: number,
  positive: number | null,
  leastGain = LEAST_GAIN,
): Pooling {
  const counts = countCodes(truth, classes);
  if (counts.includes(0)) return PLAIN_MEAN;
  const weights = truth.map((label) => truth.length / classes / counts[label]);
  const tried = SHARES.map((share) => {
    const plain = { share, towards: classes === 2 ? (positive ?? 1) : null, offsets: [] };
    const scores = bags.map((members) => poolScores(members, plain));
    const { slope, intercepts, loss } = plattFit({ truth, scores, weights }, classes);
    // Scores that tell nothing have no slope to divide by, so the boundary is kept among them.
    const offsets = range(classes).map((label) => {
      const own = scores.map((one) => one[label]);
      return clamp((intercepts[label] - mean(intercepts)) / slope, -Math.max(...own), -Math.min(...own));
    });
    return { pooling: { ...plain, offsets }, loss: loss + (share < 1 ? leastGain : 0) };
  });
  return tried[argMax(tried.map(({ loss }) => -loss))].pooling;
}

/** Such as "the mean of the highest 25% of its tiles’ scores". */
export const describePooling = ({ share }: Pooling, members: string) =>
  `the mean of ${share < 1 ? `the highest ${Math.round(100 * share)}% of ` : ''}${members}’ scores`;
