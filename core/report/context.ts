import type { Estimate } from '../evaluation/intervals';

export interface NamedCount {
  readonly name: string;
  readonly count: number;
}

/** What a report says that the result does not hold. A part that is left out is marked as unfilled. */
export interface ReportContext {
  readonly title: string;
  readonly datasetName: string;
  readonly note?: string;
  /** The run's labels, counted by their basis, their reader and the queue that they came from. */
  readonly labelSources?: Partial<Record<'basis' | 'reader' | 'queue', readonly NamedCount[]>>;
  readonly exclusions?: readonly { readonly reason: string; readonly count: number }[];
  /** `readers` names who was compared, and `cases` is how many cases they both read. */
  readonly agreement?: readonly {
    readonly readers: string;
    readonly kappa: Estimate;
    readonly cases: number;
  }[];
}
