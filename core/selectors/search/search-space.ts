import { featureCount } from '../../data/problem';
import { Arena } from '../../kernels/engine';
import type { Fitness } from '../../learners/fitness';
import type { Validator } from '../../learners/inner-folds';
import type { Tuning } from '../../learners/learner';
import { argMax } from '../../numbers';

export interface Member {
  /** A key in [0, 1] for each feature, then those for the settings that the learner lets a search tune. */
  readonly genes: Float64Array;
  readonly features: readonly number[];
  readonly tuning: Tuning | null;
  readonly fitness: number;
}

/** Negative if `a` is the better: fitter, or as fit and smaller. */
export function compareMembers(a: Member, b: Member): number {
  return b.fitness - a.fitness || a.features.length - b.features.length;
}

function largestKeys(keys: Float64Array, count: number): number[] {
  const { buffer, blocks, kernels } = new Arena([keys.byteLength, 4 * count]);
  new Float64Array(buffer, blocks[0], keys.length).set(keys);
  kernels.largestKeys(blocks[0], keys.length, blocks[1], count);
  return [...new Int32Array(buffer, blocks[1], count).sort()];
}

/** The `size` largest keys; with a free size, those over 0.5, and at least one. */
export function decodeSubset(keys: Float64Array, size: number | 'auto'): number[] {
  if (size !== 'auto') return largestKeys(keys, Math.min(size, keys.length));
  const subset: number[] = [];
  for (let feature = 0; feature < keys.length; feature++) if (keys[feature] > 0.5) subset.push(feature);
  return subset.length > 0 ? subset : [argMax(keys)];
}

/** Subsets of a validator's features, each scored once by inner cross-validation. */
export class SubsetSpace {
  readonly features: number;
  readonly genes: number;
  private readonly scored = new Map<string, number>();

  constructor(
    private readonly validator: Validator,
    readonly size: number | 'auto',

    private readonly fitness: Fitness,
  ) {
    this.features = featureCount(validator.problem);
    this.genes = this.features + validator.tuningGenes;
  }

  get evaluations(): number {
    return this.scored.size;
  }

  evaluate(genes: Float64Array): Member {
    const features = decodeSubset(genes.subarray(0, this.features), this.size);
    const tuning = this.validator.decodeTuning(genes.subarray(this.features), features);
    const key = `${Object.values(tuning ?? {})} ${features}`;
    const fitness =
      this.scored.get(key) ?? this.fitness(this.validator.problem.y, this.validator.scores(features, tuning));
    this.scored.set(key, fitness);
    return { genes, features, tuning, fitness };
  }
}
