/** `row` is a dataset row from 0. `reason` says in plain words why the case is in its queue. */
export interface QueuedCase {
  readonly row: number;
  readonly reason: string;
}
