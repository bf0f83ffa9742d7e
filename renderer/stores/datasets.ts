import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { useQuery } from '../api/query';

export const useDatasets = defineStore('datasets', () => {
  const { data: list, error, refresh } = useQuery('datasets/list', () => undefined, ['datasets', 'labels']);
  /** The dataset last looked at, which other screens start from. */
  const lastId = ref<number>();
  const byId = (id: number | undefined) => list.value?.find((dataset) => dataset.id === id);
  const latest = computed(() => byId(lastId.value) ?? list.value?.[0]);
  return { list, error, refresh, lastId, latest, byId };
});
