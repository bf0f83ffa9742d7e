import { ref, shallowRef } from 'vue';
import type { Colouring } from '@core/contract/map';
import { useSelection } from '../grid/selection';

/** The point of the map that is in the middle. At a zoom of 1, the whole map fits. */
export interface Viewpoint {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** It outlives a look at one of the cases, so that those which were unticked stay so. */
export function useMapState() {
  const taken = shallowRef<{ title: string; rows: readonly number[] }>();
  return {
    colouring: ref<Colouring>('label'),
    viewpoint: shallowRef<Viewpoint>(),
    /** A case whose like are wanted, and not yet listed. */
    likeOf: ref<number>(),
    taken,
    selection: useSelection(() => taken.value?.rows ?? []),
  };
}
