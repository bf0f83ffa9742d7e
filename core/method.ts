import type { z } from 'zod';
import { createRandom, type Random } from './random';

/**
 * What learners and selectors have in common. Each field of `params` becomes a key of the spec, a
 * command-line flag and a form control, so it needs a default and `.meta({ title, description })`.
 */
export interface Method<Params> {
  readonly title: string;
  readonly help: string;
  readonly params: z.ZodType<Params> & { readonly shape: z.ZodRawShape };
  /** It needs each number as the count of round cut points that it reaches, whatever scaling is asked for. */
  readonly readsBands?: true;
}

export interface FitContext {
  readonly random: Random;
  /** How much of this step is done, from 0 to 1. */
  progress(fraction: number): void;
  /** States in the result something that a reader must know, such as a subsample. Repeats are dropped. */
  note(text: string): void;
}

/** For work whose progress and notes nobody reads. */
export function quietContext(random: Random): FitContext {
  return { random, progress: () => undefined, note: () => undefined };
}

/** Each step draws its own stream from `seed`, so that comparators get the same folds and batches. */
export interface TrainingContext extends Omit<FitContext, 'random'> {
  readonly seed: number;
  /** The model only scores an inner fold, so a cheaper likeness of it will do. */
  readonly isInner?: boolean;
}

export function fitContext(context: TrainingContext, step: string): FitContext {
  return { ...context, random: createRandom(context.seed, step) };
}

/** The settings of several methods as one flat list. Methods may share a declaration, but not merely its name. */
export function mergeSettings(methods: readonly Pick<Method<unknown>, 'title' | 'params'>[]): z.ZodRawShape {
  const merged: Record<string, z.core.$ZodType> = {};
  for (const { title, params } of methods) {
    for (const [name, setting] of Object.entries(params.shape)) {
      if ((merged[name] ??= setting) === setting) continue;
      const first = methods.find((other) => name in other.params.shape);
      throw new Error(`"${first?.title}" and "${title}" both claim the setting "${name}".`);
    }
  }
  return merged;
}
