import { Arena } from '../../kernels/engine';
import type { Fitness } from '../../learners/fitness';
import { settleTuning } from '../../learners/grid-tuning';
import type { SvmParams, Tuning } from '../../learners/tuning';
import type { Validator } from '../../learners/validator';
import { argMax } from '../../numbers';

/** The powers of two that a gene spans: of C, and of γ as a multiple of scale. */
const COST_POWERS = [-2, 7];
const WIDTH_POWERS = [-5, 3];
/** Genes are rounded to this many steps a doubling, so that a settled population hits the cache. */
const STEPS_PER_POWER = 4;

export interface Member {
  /** A key in [0, 1] for each feature, then genes for log C and log γ unless those are fixed. */
  readonly genes: Float64Array;
  readonly features: readonly number[];
  readonly tuning: Tuning | null;
  readonly fitness: number;
}

/** What a search needs to know of its task. */
export interface SearchSpace {
  readonly features: number;
  readonly genes: number;
  readonly size: number | 'auto';
  readonly evaluations: number;
  evaluate(genes: Float64Array): Member;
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

function power(gene: number, [low, high]: readonly number[]): number {
  return 2 ** (Math.round((low + gene * (high - low)) * STEPS_PER_POWER) / STEPS_PER_POWER);
}

/** Subsets of a validator's features, each scored once by inner cross-validation. */
export class SubsetSpace implements SearchSpace {
  readonly features: number;
  readonly genes: number;
  private readonly scored = new Map<string, number>();

  constructor(
    private readonly validator: Validator,
    readonly size: number | 'auto',
    private readonly svm: SvmParams,
    private readonly fitness: Fitness,
  ) {
    this.features = validator.problem.spans.length - 1;
    const tuned = validator.learner.kernel ? [svm.cost, svm.gamma].filter((value) => value === 'auto') : [];
    this.genes = this.features + tuned.length;
  }

  get evaluations(): number {
    return this.scored.size;
  }

  evaluate(genes: Float64Array): Member {
    const features = decodeSubset(genes.subarray(0, this.features), this.size);
    const tuning = this.validator.learner.kernel ? this.decodeTuning(genes, features) : null;
    const key = `${tuning?.cost} ${tuning?.gamma} ${features}`;
    const fitness =
      this.scored.get(key) ?? this.fitness(this.validator.problem.y, this.validator.scores(features, tuning));
    this.scored.set(key, fitness);
    return { genes, features, tuning, fitness };
  }

  private decodeTuning(genes: Float64Array, features: readonly number[]): Tuning {
    const cost = power(genes[this.features], COST_POWERS);
    const width = power(genes[this.genes - 1], WIDTH_POWERS);
    return settleTuning(this.svm, this.validator.scaleGamma(features), cost, width);
  }
}
