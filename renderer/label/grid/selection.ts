import { ref, shallowRef } from 'vue';
import { clamp } from '@core/numbers';

/** Rows in the order in which they were chosen. Filling a `Set` with half a million would hold up the page. */
class RowSet {
  readonly rows: readonly number[];
  readonly size: number;
  private readonly flags: Uint8Array;

  constructor(given: readonly number[]) {
    const flags = new Uint8Array(given.reduce((most, row) => Math.max(most, row + 1), 0));
    this.rows = given.filter((row) => !flags[row] && (flags[row] = 1));
    [this.flags, this.size] = [flags, this.rows.length];
  }

  has = (row: number) => this.flags[row] === 1;
}

/** Selects among listed rows as a file manager does, except that a plain click adds to the selection. */
export function useSelection(listed: () => readonly number[]) {
  const selected = shallowRef(new RowSet([]));
  const cursor = ref(0);
  let anchor = 0;
  /** What was selected before the range that Shift is stretching. */
  let base = selected.value;

  function select(rows: readonly number[]): void {
    base = selected.value = new RowSet(rows);
  }

  function moveTo(index: number, stretch: boolean): void {
    cursor.value = clamp(index, 0, listed().length - 1);
    if (stretch)
      selected.value = new RowSet([
        ...base.rows,
        ...listed().slice(Math.min(anchor, cursor.value), Math.max(anchor, cursor.value) + 1),
      ]);
    else [anchor, base] = [cursor.value, selected.value];
  }

  function toggle(index: number): void {
    const [row, rows] = [listed().at(index), selected.value.rows];
    if (row === undefined) return;
    select(selected.value.has(row) ? rows.filter((other) => other !== row) : [...rows, row]);
    moveTo(index, false);
  }

  return { selected, cursor, select, moveTo, toggle };
}
