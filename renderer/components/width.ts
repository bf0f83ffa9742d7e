import { onMounted, onScopeDispose, ref, type Ref } from 'vue';

/** An element's inner width, kept up to date. */
export function useWidth(element: Readonly<Ref<HTMLElement | null>>): Ref<number> {
  const width = ref(0);
  const measure = () => (width.value = element.value?.clientWidth ?? 0);
  // What follows from the width may change the height, which within the same frame would count as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  onMounted(() => {
    measure();
    if (element.value) observer.observe(element.value);
  });
  onScopeDispose(() => observer.disconnect());
  return width;
}
