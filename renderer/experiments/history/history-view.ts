import { defineStore } from 'pinia';
import { reactive, ref, shallowRef } from 'vue';
import type { ExperimentLine } from '@core/contract/experiments';
import { call } from '../../api/client';

export const FILTERS = {
  all: { title: 'Everything', keeps: () => true },
  starred: { title: 'Starred', keeps: ({ starred }) => starred },
  runs: { title: 'Runs', keeps: ({ kind }) => kind === 'run' },
  studies: { title: 'Studies', keeps: ({ kind }) => kind === 'study' },
  done: { title: 'Finished', keeps: ({ status }) => status === 'done' },
  running: { title: 'Running', keeps: ({ status }) => status === 'running' },
  stopped: {
    title: 'Cancelled or interrupted',
    keeps: ({ status }) => status === 'cancelled' || status === 'interrupted',
  },
  failed: { title: 'Failed', keeps: ({ status }) => status === 'failed' },
  changed: { title: 'Labels changed since', keeps: ({ labelsChanged }) => labelsChanged },
} satisfies Record<string, { title: string; keeps(item: ExperimentLine): boolean }>;

/** In the order of the columns. */
export const SORTS = {
  name: { title: 'Name', value: ({ name }) => name },
  status: { title: 'Status', value: ({ status }) => status },
  balancedAccuracy: { title: 'Balanced accuracy', value: ({ headline }) => headline?.balancedAccuracy },
  auc: { title: 'AUC', value: ({ headline }) => headline?.auc },
  features: { title: 'Features', value: ({ headline }) => headline?.selected },
  started: { title: 'Started', value: ({ id }) => id },
} satisfies Record<
  string,
  { title: string; value(item: ExperimentLine): string | number | null | undefined }
>;
export type SortName = keyof typeof SORTS;

interface View {
  search: string;
  filter: keyof typeof FILTERS;
  datasetId: number | null;
  sort: SortName;
  descending: boolean;
}

const UNFILTERED = { search: '', filter: 'all', datasetId: null } as const;
const collator = new Intl.Collator(undefined, { numeric: true });

/** Every word of the search must occur. An item without the sorted figure goes last, either way. */
export function arrange(
  items: readonly ExperimentLine[],
  { search, filter, datasetId, sort, descending }: View,
): ExperimentLine[] {
  const words = search.toLowerCase().split(/\s+/);
  const keeps: (item: ExperimentLine) => boolean = FILTERS[filter].keeps;
  const matches = ({ id, name, note, datasetName, methods }: ExperimentLine) => {
    const text = `no. ${id} ${name} ${note} ${datasetName} ${methods}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return items
    .filter((item) => (datasetId ?? item.datasetId) === item.datasetId && keeps(item) && matches(item))
    .sort((first, second) => {
      const [a = null, b = null] = [first, second].map((item) => SORTS[sort].value(item));
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order = typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b);
      return descending ? -order : order;
    });
}

/** How the history is shown. It is kept while the user looks at a result and comes back. */
export const useHistoryView = defineStore('history', () => {
  const view = reactive<View>({ ...UNFILTERED, sort: 'started', descending: true });
  const chosen = ref(new Set<number>());
  const deletions = shallowRef<{ experimentIds: number[]; title: string }[]>([]);

  function sortBy(sort: SortName): void {
    view.descending = sort === view.sort ? !view.descending : sort !== 'name' && sort !== 'status';
    view.sort = sort;
  }

  async function remove(items: readonly Pick<ExperimentLine, 'id' | 'name'>[]): Promise<void> {
    const experimentIds = items.map(({ id }) => id);
    await call('history/delete', { experimentIds });
    for (const id of experimentIds) chosen.value.delete(id);
    const title = items.length === 1 ? `“${items[0].name}”` : `${items.length} experiments`;
    deletions.value = [{ experimentIds, title }, ...deletions.value];
  }

  async function undo(): Promise<void> {
    const [{ experimentIds }, ...earlier] = deletions.value;
    await call('history/restore', { experimentIds });
    deletions.value = earlier;
  }

  return { view, chosen, deletions, sortBy, remove, undo, showAll: () => Object.assign(view, UNFILTERED) };
});
