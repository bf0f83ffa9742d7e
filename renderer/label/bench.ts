import { inject, type InjectionKey, type Ref } from 'vue';
import type { ClassInfo } from '@core/contract/datasets';
import type { Desk } from '@core/contract/labels';

/** What the parts of the Label screen share. */
export interface Bench {
  readonly datasetId: number;
  readonly desk: Ref<Desk | undefined>;
  readonly classes: Ref<ClassInfo[]>;
  /** Acts at once, or as soon as the reader has given a name. */
  asReader(act: () => unknown): void;
  editClasses(): void;
}

export const BENCH: InjectionKey<Bench> = Symbol('bench');

export function useBench(): Bench {
  const bench = inject(BENCH);
  if (!bench) throw new Error('This belongs inside the Label screen.');
  return bench;
}
