import { computed, nextTick, onScopeDispose, ref, shallowReactive, shallowRef } from 'vue';
import type { CaseView } from '@core/contract/labels';
import { messageOf } from '@core/errors';
import type { QueuedCase } from '@core/labelling/queues';
import type { QueueName } from '@core/labelling/sources';
import { call, imageUrl } from '../../api/client';
import { describeRevert } from '../verdicts';
import type { WalkedQueue } from './queue-words';

const CASES_AHEAD = 40;
const IMAGES_AHEAD = 3;
/** The informative queue is worked out again after this many labels. */
const REFRESH_EVERY = 3;

export interface Stop extends QueuedCase {
  readonly queue: Exclude<QueueName, 'map'>;
}

/** A reader's way through a queue. Cases and images are fetched ahead, so moving on waits for nothing. */
export function useWalk(
  datasetId: number,
  queue: WalkedQueue,
  first?: number,
  listed: readonly number[] = [],
) {
  /** The cases that have been shown, then those to come. */
  const stops = shallowRef<Stop[]>(
    first === undefined ? [] : [{ row: first, queue: 'chosen', reason: 'You opened it.' }],
  );
  const place = ref(0);
  if (queue === 'chosen') {
    stops.value = listed.map((row) => ({
      row,
      queue,
      reason: 'It is in the list that you opened from the grid.',
    }));
    place.value = Math.max(0, listed.indexOf(first ?? -1));
  }
  const views = shallowReactive(new Map<number, CaseView>());
  const [loading, error] = [ref(false), ref<string>()];
  /** Cases of the queue that are not among `stops` yet. */
  const beyond = ref(0);
  const stop = computed(() => stops.value.at(place.value));
  const view = computed(() => stop.value && views.get(stop.value.row));
  const left = computed(() => stops.value.length - place.value + beyond.value);
  const images = new Map<number, HTMLImageElement>();
  let [furthest, sinceRefresh, ended] = [place.value, 0, false];
  const shown = () => stops.value.slice(0, furthest + 1);
  onScopeDispose(() => (ended = true));

  async function fetchViews(cases: readonly { row: number }[]): Promise<void> {
    const rows = cases.map(({ row }) => row).filter((row) => !views.has(row));
    if (rows.length > 0 && !ended)
      for (const one of await call('labels/cases', { datasetId, rows })) views.set(one.row, one);
  }

  async function lookAhead(): Promise<void> {
    await fetchViews(stops.value.slice(Math.max(0, place.value - 1), place.value + CASES_AHEAD));
    const wanted = stops.value
      .slice(place.value, place.value + 1 + IMAGES_AHEAD)
      .flatMap(({ row }) => views.get(row)?.imageId ?? []);
    for (const id of images.keys()) if (!wanted.includes(id)) images.delete(id);
    for (const id of wanted)
      if (!images.has(id)) images.set(id, Object.assign(new Image(), { src: imageUrl(id, 'view') }));
  }

  /** Replaces only the cases that have not been shown, so nothing changes under the reader's eyes. */
  async function refresh(): Promise<void> {
    if (loading.value || ended || queue === 'chosen') return;
    [loading.value, sinceRefresh] = [true, 0];
    try {
      const before = shown().map(({ row }) => row);
      const { cases, total } = await call('labels/queue', { datasetId, queue, shown: before });
      // The reader may go on through some of them meanwhile.
      await fetchViews(cases.slice(0, 3 * CASES_AHEAD));
      const seen = new Set(shown().map(({ row }) => row));
      stops.value = [
        ...shown(),
        ...cases.filter(({ row }) => !seen.has(row)).map((queued) => ({ ...queued, queue })),
      ];
      [beyond.value, error.value] = [Math.max(0, total + before.length - stops.value.length), undefined];
      await lookAhead();
    } catch (failure) {
      error.value = messageOf(failure);
    }
    loading.value = false;
  }

  function moveTo(index: number): void {
    if (index < 0 || index > stops.value.length) return;
    place.value = index;
    furthest = Math.max(furthest, index);
    void lookAhead();
    if (beyond.value > 0 && stops.value.length - index < CASES_AHEAD) void refresh();
  }

  /** Goes back to a case that was shown, or brings in one that was not. */
  async function goTo(target: Stop): Promise<void> {
    await fetchViews([target]);
    const index = stops.value.findIndex(({ row }) => row === target.row);
    if (index >= 0 && index <= furthest) return moveTo(index);
    stops.value = stops.value.filter(({ row }) => row !== target.row).toSpliced(place.value, 0, target);
    furthest++;
    await lookAhead();
  }

  function saved(fresh: CaseView): void {
    views.set(fresh.row, fresh);
    if (queue === 'informative' && ++sinceRefresh >= REFRESH_EVERY) void refresh();
  }

  /** After a change that may have touched any case. */
  async function reload(): Promise<void> {
    const rows = stop.value ? [stop.value.row] : [];
    const fresh = await call('labels/cases', { datasetId, rows });
    views.clear();
    for (const one of fresh) views.set(one.row, one);
    await lookAhead();
  }

  lookAhead().catch((failure) => (error.value = messageOf(failure)));
  void refresh();
  return { stop, view, place, left, loading, error, moveTo, goTo, saved, reload };
}

/**
 * A key belongs to the case on screen when it is pressed, so the walk moves on at once and the write follows.
 * "Saved" waits for the write. If it fails, the walk goes back to that case.
 */
export function useWrites(datasetId: number, walk: ReturnType<typeof useWalk>) {
  const [status, unsaved] = [ref(''), ref(0)];
  const failures = ref<{ what: string; why: string }[]>([]);
  /** Keys pressed during an undo are meant for the case that it brings back. */
  let held: (() => void)[] | null = null;

  async function write(what: string, send: (stop: Stop) => Promise<CaseView>, moveOn = true): Promise<void> {
    const [stop, place, name] = [walk.stop.value, walk.place.value, walk.view.value?.name];
    if (!stop) return;
    const writing = send(stop);
    unsaved.value++;
    if (moveOn) walk.moveTo(place + 1);
    try {
      walk.saved(await writing);
      status.value = `Saved ${name}: ${what}`;
    } catch (failure) {
      if (failures.value.length === 0) walk.moveTo(place);
      failures.value.push({ what: `${name}: ${what}`, why: messageOf(failure) });
      status.value = `Not saved: ${name}`;
    }
    unsaved.value--;
  }

  async function release(): Promise<void> {
    const waiting = held ?? [];
    await nextTick();
    held = null;
    for (const act of waiting) inTurn(act);
  }

  async function revert(kind: 'undo' | 'redo'): Promise<void> {
    held ??= [];
    try {
      const reverted = await call('labels/revert', { datasetId, kind });
      if (reverted) await walk.reload();
      if (reverted && 'cases' in reverted && reverted.cases === 1) {
        await walk.goTo({
          row: reverted.row,
          queue: reverted.queue && reverted.queue !== 'map' ? reverted.queue : 'chosen',
          reason: `Your ${kind} changed it.`,
        });
      }
      status.value = describeRevert(kind, reverted);
    } catch (failure) {
      held = [];
      throw failure;
    } finally {
      await release();
    }
  }

  function inTurn(act: () => void): void {
    if (held) held.push(act);
    else act();
  }

  return { status, unsaved, failures, write, revert, inTurn };
}
