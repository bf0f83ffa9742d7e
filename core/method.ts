import type { z } from 'zod';
import type { Random } from './random';

/**
 * What learners and selectors have in common. Each field of `params` becomes a key of the spec, a
 * command-line flag and a form control, so it needs a default and `.meta({ title, description })`.
 */
export interface Method<Params> {
  readonly title: string;
  readonly help: string;
  readonly params: z.ZodType<Params> & { readonly shape: z.ZodRawShape };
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
