import { getCurrentScope, onScopeDispose, ref } from 'vue';
import { messageOf } from '@core/errors';
import { wasCancelled } from './client';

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

/** For a dialog or a form, which shows why the action failed in place and not in a toast. */
export function useFormAction(action: () => Promise<unknown>) {
  const problem = ref<string>();
  const scope = getCurrentScope();
  // It speaks of what was entered then.
  const forget = () => (problem.value = undefined);
  document.addEventListener('input', forget);
  onScopeDispose(() => document.removeEventListener('input', forget));
  const [run, busy] = useAction(async () => {
    forget();
    try {
      await action();
    } catch (failure) {
      // Once the form has gone, only a toast can say it.
      if (!scope?.active) throw failure;
      if (!wasCancelled(failure)) problem.value = messageOf(failure);
    }
  });
  return [run, busy, problem] as const;
}
