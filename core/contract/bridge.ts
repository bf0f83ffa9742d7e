import type { Remedy } from '../notice';
import type { JobState } from './app';
import type { ChosenFile } from './channel';

export const IPC = { invoke: 'consilium:invoke', drop: 'consilium:drop', event: 'consilium:event' } as const;

/** Asked in place of a channel, with a reply's `sliced`, until it gives nothing. See `core/slices.ts`. */
export const NEXT_SLICE = 'next slice';

/** IPC keeps only the message of a thrown error, so a failure travels as a value. */
export type Result<Value> =
  | { readonly ok: true; readonly value: Value; readonly sliced?: number }
  | {
      readonly ok: false;
      readonly code: 'input' | 'undecided' | 'cancelled' | 'refused' | 'failed';
      readonly message: string;
      readonly remedies?: readonly Remedy[];
    };

/** What a screen may be showing, and so must fetch again when it changes. */
export type Topic = 'workspace' | 'datasets' | 'labels' | 'experiments' | 'models';

/** What the main process tells the page unasked. */
export type AppEvent =
  | { readonly type: 'jobs'; readonly jobs: JobState[] }
  | { readonly type: 'changed'; readonly topic: Topic }
  | { readonly type: 'navigate'; readonly route: string }
  | { readonly type: 'passphrase' }
  | { readonly type: 'opened'; readonly file: ChosenFile }
  | { readonly type: 'message'; readonly text: string; readonly failed: boolean };

/** Null for a workspace, which is opened in place of the present one. */
export type Dropped = ChosenFile | null;

/** All that the preload script gives the page. */
export interface Bridge<DroppedFile> {
  invoke(channel: string, input: unknown): Promise<Result<unknown>>;
  drop(file: DroppedFile): Promise<Result<Dropped>>;
  /** Returns the way to stop listening. */
  listen(listener: (event: AppEvent) => void): () => void;
}
