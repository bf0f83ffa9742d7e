import { roundSize } from '../../data/coarse';
import { learnerNamed } from '../../learners/registry';
import { dot, range } from '../../numbers';
import type { TrainedModel } from './trained-model';

export interface Term {
  readonly feature: string;
  /** For a category: the term is 1 at this level, and its odds ratio is against the commonest, `reference`. */
  readonly level?: string;
  readonly reference?: string;
  /** For each of the feature's own units. */
  readonly coefficient: number;
  /** The odds ratio is for a rise of `per` units: 1, or another power of ten where 1 is far from the feature's spread. */
  readonly oddsRatio: number;
  readonly per: number;
  /** What stands in for a missing value. */
  readonly fill: number;
  /** A number beyond these counts as the limit itself. */
  readonly limits?: readonly [number, number];
  /** Of a number, about its SD. */
  readonly spread?: number;
}

/** What a category adds to the log odds where it is missing, or none of its levels. `reference` adds nothing. */
export interface CategoryEdges {
  readonly feature: string;
  readonly reference: string;
  readonly missing: number;
  readonly other: number;
}

/** The log odds of one class against another. If `calibrated`, they give exactly the model's risks. */
export interface Equation {
  readonly of: string;
  readonly against: string;
  readonly calibrated: boolean;
  readonly intercept: number;
  readonly terms: readonly Term[];
  readonly categories: readonly CategoryEdges[];
}

/** JSON has no infinity. */
const oddsRatioOf = (logOdds: number) => Math.min(Number.MAX_VALUE, Math.exp(logOdds));

/** In the features' own units. Empty unless the model is linear in them, which a slide's pooled score is not. */
export function equationsOf({ pipeline, calibration, positive }: TrainedModel): Equation[] {
  const { classes, encoders } = pipeline;
  const byClass = learnerNamed(pipeline.learner).linear?.(pipeline.model);
  if (
    !byClass ||
    pipeline.pooling ||
    encoders.some((one) => one.type === 'numeric' && (one.curve ?? one.cuts))
  )
    return [];
  const base = classes.length === 2 && positive === 0 ? 1 : 0;
  // Uncalibrated, two classes' scores are the log odds and their negative.
  const slope = calibration?.slopes[0] ?? (classes.length === 2 ? 0.5 : 1);
  const interceptOf = (label: number) =>
    slope * byClass[label].intercept + (calibration?.intercepts?.[label] ?? 0);
  return range(classes.length)
    .filter((label) => label !== base)
    .map((label) => {
      const weights = byClass[label].coefficients.map(
        (own, j) => slope * (own - byClass[base].coefficients[j]),
      );
      let intercept = interceptOf(label) - interceptOf(base);
      const categories: CategoryEdges[] = [];
      const terms = encoders.flatMap((encoder): Term[] => {
        const feature = encoder.name;
        const take = (count: number) => weights.splice(0, count).map((own) => own * (encoder.weight ?? 1));
        if (encoder.type === 'numeric') {
          const { unit, offset, fill, limits } = encoder;
          const coefficient = take(1)[0] / unit;
          const per = unit >= 0.3 && unit < 30 ? 1 : Number(`1e${Math.floor(Math.log10(unit))}`);
          intercept -= coefficient * offset;
          const oddsRatio = oddsRatioOf(coefficient * per);
          return [
            {
              feature,
              coefficient,
              oddsRatio,
              per,
              fill,
              spread: roundSize(unit),
              ...(limits && { limits }),
            },
          ];
        }
        const [first, ...others] = take(encoder.levels.length);
        intercept += first;
        const missing =
          dot(
            [first, ...others],
            encoder.levels.map(({ share }) => share),
          ) - first;
        categories.push({ feature, reference: encoder.levels[0].name, missing, other: -first });
        return others.map((weight, i) => ({
          feature,
          level: encoder.levels[i + 1].name,
          reference: encoder.levels[0].name,
          coefficient: weight - first,
          oddsRatio: oddsRatioOf(weight - first),
          per: 1,
          fill: encoder.levels[i + 1].share,
        }));
      });
      return {
        of: classes[label],
        against: classes[base],
        calibrated: calibration !== null,
        intercept,
        terms,
        categories,
      };
    });
}
