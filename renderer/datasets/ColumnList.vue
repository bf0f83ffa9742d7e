<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { ColumnInfo, DatasetInfo } from '@core/contract/datasets';
import { asListed } from '@core/data/blocks';
import { isSurroundings } from '@core/data/surroundings';
import type { ColumnRole } from '@core/data/dataset';
import { recipeOf } from '@core/data/recipe';
import type { ColumnSummary } from '@core/data/summary';
import { counted, formatCount } from '@core/wording';
import { useQuery } from '../api/query';
import { formatCell } from '../format';
import ColumnDialog from './ColumnDialog.vue';
import ColumnPager from './ColumnPager.vue';
import EraseDialog from './EraseDialog.vue';
import { ROLE_NAMES, TYPE_NAMES } from './column-words';
import { useCorrect } from './correcting';

const { dataset, columns } = defineProps<{ dataset: DatasetInfo; columns: readonly ColumnInfo[] }>();
const correct = useCorrect();
const recipe = computed(() => recipeOf(dataset.origin));
const units = computed(() => new Map(recipe.value.units));
const listedColumns = computed(() => asListed(columns.filter((column) => !isSurroundings(column))));
const entries = computed(() =>
  listedColumns.value.map(({ members, ...entry }) => ({ ...members[0], ...entry })),
);
const columnsOf = (entry: string) =>
  listedColumns.value.find(({ name }) => name === entry)?.members.map(({ name }) => name) ?? [];
const opened = ref<ColumnInfo>();
const deleting = ref<string[]>();
const ROLE_CHOICES = { ...ROLE_NAMES, ignored: 'Delete for good…' };
const ticked = ref(new Set<string>());
const shown = ref<ColumnInfo[]>([]);
const { data } = useQuery(
  'datasets/summaries',
  () => ({ datasetId: dataset.id, columns: shown.value.map(({ name }) => name) }),
  ['datasets'],
);
const summaries = computed(() => new Map(data.value));

function describe(summary: ColumnSummary | undefined): string {
  if (summary?.numbers) {
    const [min, median, max, mean, deviation] = (['min', 'median', 'max', 'mean', 'deviation'] as const).map(
      (key) => formatCell(summary.numbers?.[key] ?? null),
    );
    return `${min} to ${max} · median ${median} · mean ${mean} (SD ${deviation})`;
  }
  if (!summary?.categories?.distinct) return '';
  const commonest = summary.categories.commonest.map(({ name, count }) => `${name} (${formatCount(count)})`);
  return `${formatCount(summary.categories.distinct)} different: ${commonest.join(', ')}`;
}

const SHARED_ROLES = ['feature', 'metadata', 'ignored'] as const;

/** The control goes back to what is stored, as the change may be refused or raise a question. */
async function setRole(names: string[], event: Event, stored: string): Promise<void> {
  const select = event.target as HTMLSelectElement;
  const role = select.value as ColumnRole | 'label';
  select.value = stored;
  if (role === 'ignored') deleting.value = names.flatMap(columnsOf);
  else if (role === 'label') await correct({ kind: 'label', column: names[0] });
  else await correct({ kind: 'role', columns: names.flatMap(columnsOf), role });
}

watch(
  () => columns,
  () => (ticked.value = new Set(entries.value.flatMap(({ name }) => (ticked.value.has(name) ? name : [])))),
);
</script>

<template>
  <ColumnPager v-model="shown" :columns="entries">
    <template #tools="{ matches }">
      <button
        class="compact"
        @click="ticked = new Set(ticked.size > 0 ? [] : matches.map(({ name }) => name))"
      >
        {{ ticked.size > 0 ? 'Select none' : `Select all ${formatCount(matches.length)}` }}
      </button>
      <select
        v-if="ticked.size > 0"
        class="compact"
        aria-label="Set the role of the selected columns"
        @change="setRole([...ticked], $event, '')"
      >
        <option value="">Set the role of {{ counted(ticked.size, 'column') }}…</option>
        <option v-for="role in SHARED_ROLES" :key="role" :value="role">{{ ROLE_CHOICES[role] }}</option>
      </select>
      <EraseDialog
        v-if="deleting"
        :dataset-id="dataset.id"
        :columns="deleting"
        @close="deleting = undefined"
      />
      <ColumnDialog v-if="opened" :column="opened" :recipe="recipe" @close="opened = undefined" />
    </template>
    <thead>
      <tr>
        <th>Column</th>
        <th>Type</th>
        <th>Role</th>
        <th class="figure">Missing</th>
        <th>Values</th>
        <th>Change</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="column in shown" :key="column.name">
        <th scope="row">
          <label class="row"
            ><input v-model="ticked" type="checkbox" :value="column.name" />{{
              column.info?.title ?? column.name
            }}</label
          >
          <div v-if="column.info" class="small muted">
            {{ column.info.family }}: {{ column.info.meaning }}
          </div>
          <div v-if="summaries.get(column.name)?.identifier" class="small muted">
            Holds {{ summaries.get(column.name)?.identifier }}, so it stays in this workspace.
            <button
              v-if="column.role === 'metadata'"
              class="compact"
              @click="correct({ kind: 'answer', options: { confirmed: [[column.name, 'no-identifier']] } })"
            >
              It identifies nobody
            </button>
          </div>
        </th>
        <td>
          {{ TYPE_NAMES[column.type] }} <span class="muted">{{ units.get(column.name) }}</span>
        </td>
        <td>
          <select
            class="compact"
            :value="column.role"
            :aria-label="`Role of ${column.name}`"
            @change="setRole([column.name], $event, column.role)"
          >
            <option
              v-for="(title, role) in column.role === 'ignored'
                ? { ...ROLE_NAMES, ignored: 'Ignored' }
                : ROLE_CHOICES"
              :key="role"
              :value="role"
            >
              {{ title }}
            </option>
            <option v-if="!column.info && column.role !== 'ignored'" value="label">Label</option>
          </select>
        </td>
        <td class="figure">{{ summaries.get(column.name)?.missing }}</td>
        <td class="muted">{{ describe(summaries.get(column.name)) }}</td>
        <td>
          <button
            v-if="!column.info"
            class="compact"
            :aria-label="`Change ${column.name}`"
            @click="opened = column"
          >
            Change…
          </button>
        </td>
      </tr>
    </tbody>
  </ColumnPager>
</template>
