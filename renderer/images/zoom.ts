import { computed, ref } from 'vue';
import { clamp } from '@core/numbers';

const MOST_ZOOM = 12;

/** A view of a picture. Its centre and all moves are in shares of the picture's width and height. */
export function useZoom() {
  const scale = ref(1);
  const centre = ref([0.5, 0.5]);

  function pan(...by: number[]): void {
    centre.value = centre.value.map((at, axis) => (scale.value === 1 ? 0.5 : clamp(at + by[axis], 0, 1)));
  }

  /** The point `about` stays where it is on screen. */
  function zoom(factor: number, about: readonly number[] = centre.value): void {
    const before = scale.value;
    scale.value = clamp(before * factor, 1, MOST_ZOOM);
    pan(...centre.value.map((at, axis) => (about[axis] - at) * (1 - before / scale.value)));
  }

  const transform = computed(
    () => `scale(${scale.value}) translate(${centre.value.map((at) => `${(0.5 - at) * 100}%`).join(', ')})`,
  );
  return { scale, transform, pan, zoom, fit: () => zoom(0) };
}
