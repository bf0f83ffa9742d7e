import { ref } from 'vue';

/** Wraps an action so that it cannot be started twice, with a flag to disable its button by. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const busy = ref(false);
  async function run(...args: Args): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    try {
      await action(...args);
    } finally {
      busy.value = false;
    }
  }
  return [run, busy] as const;
}
