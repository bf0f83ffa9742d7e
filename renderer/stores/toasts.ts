import { defineStore } from 'pinia';
import { ref } from 'vue';
import type { Saved } from '@core/contract/channel';
import { messageOf } from '@core/errors';
import { wasCancelled } from '../api/client';

const SHOWN_MILLISECONDS = 8000;

interface Toast {
  readonly id: number;
  readonly text: string;
  readonly failed: boolean;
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

  /** A failure stays until it is dismissed. */
  function fail(error: unknown): void {
    if (!wasCancelled(error)) add({ text: messageOf(error), failed: true });
  }

  async function saving(saved: Promise<Saved>): Promise<void> {
    const name = await saved;
    if (name !== null) say(`Saved ${name}.`);
  }

  return { toasts, dismiss, say, fail, saving };
});
