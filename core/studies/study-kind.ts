import { z } from 'zod';
import { scoredRows } from '../evaluation/predictions';
import { fitPipeline, openTask, predictRows, type Task, type TaskInput } from '../experiment/fitting/task';
import type { Spec } from '../experiment/planning/spec';

/** One pipeline's scores for one test fold. A pipeline is a series at a point. */
export const studyScores = scoredRows.extend({ series: z.string(), x: z.number() });
export type StudyScores = z.infer<typeof studyScores>;

export function openFold({ progress, note, ...input }: StudyFold): Task {
  const task = openTask(input);
  task.notes.forEach((text) => note(text));
  return { ...task, context: { ...task.context, progress, note } };
}

/** What a run with these settings would do in this fold, without its comparators. */
export const runFold = (at: StudyFold, settings: Partial<Spec> = {}) =>
  predictRows(fitPipeline(openFold({ ...at, spec: { ...at.spec, ...settings } })));

/** One outer fold of one repeat. */
export interface StudyFold extends TaskInput {
  /** Within its repeat, from 0. */
  readonly fold: number;

  /** How much of the current run is done, from 0 to 1. */
  progress(fraction: number): void;
  note(text: string): void;
}

export interface SeriesInfo {
  readonly name: string;
  /** It looks at the test labels, so it is a bound and not a method. */
  readonly oracle?: boolean;
}

export interface StudyKind {
  readonly title: string;
  readonly help: string;
  readonly xTitle: string;

  readonly measure: 'accuracy' | 'error';
  readonly logarithmic?: boolean;
  /** The others are compared with the first. */
  readonly series: readonly SeriesInfo[];
  readonly repeats: number;
  /** Settings that stand unless a preset or the user says otherwise. */
  readonly defaults: Partial<Spec>;
  /** Settings that the study sets itself, whatever the spec says. */
  readonly varies: readonly (keyof Spec)[];
  /** What a value on the x axis must be. */
  readonly point: z.ZodNumber;
  /** The largest x that the data allow, given the fewest labelled and the most cases in a training part. */
  limit(sizes: { features: number; labelled: number; cases: number }): number;
  defaultPoints(limit: number): number[];
  /** Each point builds on the one before, so one task takes them all. */
  readonly cumulative?: boolean;
  /** Yields a measurement for each series at each of `points`, as each run ends. */
  run(fold: StudyFold, points: readonly number[]): Iterable<StudyScores>;
}
