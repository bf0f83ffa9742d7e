import { inject, type InjectionKey, type Ref } from 'vue';
import type { ClassInfo } from '@core/contract/datasets';
import type { ReaderState } from '@core/contract/labels';
import type { ReceivedPackInfo } from '@core/contract/packs';

/** What the parts of the Label screen share. */
export interface LabelContext {
  readonly datasetId: number;
  readonly readerState: Ref<ReaderState | undefined>;
  /** Set where the dataset is someone else's reading pack. */
  readonly pack: Ref<ReceivedPackInfo | null | undefined>;
  readonly classes: Ref<ClassInfo[]>;
  /** The cases whose suggestion has been on the screen. */
  readonly prompted: Set<number>;
  /** Acts at once, or as soon as the reader has given a name. */
  asReader(act: () => unknown): void;
  editClasses(): void;
  /** Lists the cases most like this one, beside the map. */
  showLike(row: number): void;
}

export const LABEL_CONTEXT: InjectionKey<LabelContext> = Symbol('labelling');

export function useLabelContext(): LabelContext {
  const context = inject(LABEL_CONTEXT);
  if (!context) throw new Error('This belongs inside the Label screen.');
  return context;
}
