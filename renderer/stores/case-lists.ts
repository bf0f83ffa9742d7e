import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { Saved } from '@core/contract/channel';

/** Before a list of cases is saved, the user says whether it names them. */
export const useCaseLists = defineStore('caseLists', () => {
  const waiting = shallowRef<(withIdentifiers: boolean) => Promise<Saved>>();
  const offer = (save: NonNullable<typeof waiting.value>) => void (waiting.value = save);
  return { waiting, offer };
});
