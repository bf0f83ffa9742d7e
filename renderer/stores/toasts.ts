import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import type { Saved } from '@core/contract/channel';
import { messageOf } from '@core/errors';
import { lastSuccess, RequestError, wasCancelled } from '../api/client';

const SHOWN_MILLISECONDS = 8000;

interface Toast {
  readonly id: number;
  readonly text: string;
  readonly failed: boolean;
  /** The request that failed. */
  readonly channel?: RequestError['channel'];
  readonly action?: { readonly title: string; run(): unknown };
}

export const useToasts = defineStore('toasts', () => {
  const toasts = ref<Toast[]>([]);
  let lastId = 0;

  function dismiss(id: number): void {
    toasts.value = toasts.value.filter((toast) => toast.id !== id);
  }

  function add(toast: Omit<Toast, 'id'>): number {
    toasts.value = [...toasts.value.filter(({ text }) => text !== toast.text), { ...toast, id: ++lastId }];
    return lastId;
  }

  function say(text: string, action?: Toast['action']): void {
    setTimeout(dismiss, SHOWN_MILLISECONDS, add({ text, failed: false, action }));
  }

  /** A failed request is shown until one of its kind succeeds, or the screen is left. Any other failure must be dismissed. */
  function fail(error: unknown): void {
    const channel = error instanceof RequestError ? error.channel : undefined;
    if (!wasCancelled(error)) add({ text: messageOf(error), failed: true, channel });
  }

  function dropFailedRequests(only?: Toast['channel']): void {
    for (const { id, channel } of toasts.value) if (channel && channel === (only ?? channel)) dismiss(id);
  }
  watch(lastSuccess, (success) => dropFailedRequests(success?.channel), { flush: 'sync' });

  async function saving(saved: Promise<Saved>): Promise<void> {
    const name = await saved;
    if (name !== null) say(`Saved ${name}.`);
  }

  return { toasts, dismiss, say, fail, dropFailedRequests, saving };
});
