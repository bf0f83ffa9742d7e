import { ref, shallowRef } from 'vue';
import { clamp } from '@core/numbers';

/** Selects among listed rows as a file manager does, except that a plain click adds to the selection. */
export function useSelection(listed: () => readonly number[]) {
  const selected = shallowRef<ReadonlySet<number>>(new Set());
  const cursor = ref(0);
  let anchor = 0;
  /** What was selected before the range that Shift is stretching. */
  let base = selected.value;

  function select(rows: Iterable<number>): void {
    base = selected.value = new Set(rows);
  }

  function moveTo(index: number, stretch: boolean): void {
    cursor.value = clamp(index, 0, listed().length - 1);
    if (stretch)
      selected.value = new Set([
        ...base,
        ...listed().slice(Math.min(anchor, cursor.value), Math.max(anchor, cursor.value) + 1),
      ]);
    else [anchor, base] = [cursor.value, selected.value];
  }

  function toggle(index: number): void {
    const [row, rows] = [listed().at(index), new Set(selected.value)];
    if (row === undefined) return;
    if (!rows.delete(row)) rows.add(row);
    select(rows);
    moveTo(index, false);
  }

  return { selected, cursor, select, moveTo, toggle };
}
