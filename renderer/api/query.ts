import { onScopeDispose, ref, shallowRef, watch } from 'vue';
import type { Channel, Reply, Request } from '@core/contract';
import type { Topic } from '@core/contract/bridge';
import { messageOf } from '@core/errors';
import { call, onAppEvent, wasCancelled } from './client';

/**
 * The reply to a request, fetched again when its input or one of `topics` changes. A null input asks nothing.
 * The last reply stays until the next arrives, and one that is overtaken is dropped.
 */
export function useQuery<C extends Channel>(
  channel: C,
  input: () => Request<C> | null,
  topics: readonly Topic[] = [],
) {
  const data = shallowRef<Reply<C>>();
  const error = ref<string>();
  const loading = ref(false);
  const cancelled = ref(false);
  let latest = 0;

  async function refresh(): Promise<void> {
    const [turn, request] = [++latest, input()];
    [loading.value, cancelled.value] = [request !== null, false];
    const send = call as (channel: C, request: Request<C>) => Promise<Reply<C>>;
    try {
      const reply = request === null ? undefined : await send(channel, request);
      if (turn === latest) [data.value, error.value] = [reply, undefined];
    } catch (failure) {
      if (turn === latest) [error.value, cancelled.value] = [messageOf(failure), wasCancelled(failure)];
    }
    if (turn === latest) loading.value = false;
  }

  watch(() => JSON.stringify(input()), refresh, { immediate: true });
  onAppEvent('changed', ({ topic }) => topics.includes(topic) && void refresh());
  onScopeDispose(() => latest++);
  return { data, error, loading, cancelled, refresh };
}
