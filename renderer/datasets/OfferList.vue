<script setup lang="ts">
import { computed } from 'vue';
import { takes, type OfferKind, type UpdateChoices } from '@core/changes/update/choices';
import type { OfferGroup } from '@core/changes/update/preview';
import type { Cell } from '@core/formats/csv';
import { counted, formatCount } from '@core/wording';
import TableHead from '../components/TableHead.vue';
import { toggled } from './import-choices';

/** One kind of thing that a file brings, to take as a whole or case by case. */
const { group } = defineProps<{ group: OfferGroup }>();
const choices = defineModel<UpdateChoices>({ required: true });
const MOST_OPEN = 12;

const TITLES: Record<OfferKind, (count: number) => string> = {
  newCases: (count) => `Add ${counted(count, 'new case')}`,
  cells: (count) => `Change ${counted(count, 'cell')}`,
  labels: (count) => `Give or change ${counted(count, 'label')}`,
  emptiedCells: (count) => `Empty ${counted(count, 'cell')} that the file leaves empty`,
  correctedCells: (count) => `Put back ${counted(count, 'value')} that you corrected here`,
  readerLabels: (count) => `Replace ${counted(count, 'answer')} that a reader gave`,
  removedCases: (count) => `Bring back ${counted(count, 'case')} that you removed`,
  erasedCases: (count) => `Add ${counted(count, 'case')} of patients who were erased from this dataset`,
  identicalRows: (count) => `Add ${counted(count, 'row')} equal to known cases, as other cases`,
};
const isOfCases = computed(() =>
  ['newCases', 'removedCases', 'erasedCases', 'identicalRows'].includes(group.kind),
);
const taken = computed({
  get: () => takes(choices.value, group.kind),
  set: (value) =>
    (choices.value = { ...choices.value, take: { ...choices.value.take, [group.kind]: value } }),
});

function toggle(fileRow: number): void {
  choices.value = { ...choices.value, skippedRows: toggled(choices.value.skippedRows, fileRow) };
}

const shown = (cell: Cell, column: string | null) => cell ?? (column === null ? 'unlabelled' : 'missing');
</script>

<template>
  <section class="card stack tight">
    <label class="row">
      <input v-model="taken" type="checkbox" />
      <strong>{{ TITLES[group.kind](group.count) }}</strong>
      <span v-if="taken && group.taken < group.count" class="muted"
        >{{ formatCount(group.count - group.taken) }} left out</span
      >
    </label>
    <details :open="group.count <= MOST_OPEN && (!isOfCases || group.kind === 'erasedCases')">
      <summary class="small">
        {{ group.listed.length < group.count ? `The first ${group.listed.length}` : 'Which' }}
      </summary>
      <table :aria-label="TITLES[group.kind](group.count)">
        <TableHead
          :headings="isOfCases ? ['Case', 'Label in the file'] : ['Case', 'Column', 'Now', 'In the file']"
        />
        <tbody>
          <tr v-for="{ fileRow, caseName, column, from, to } in group.listed" :key="`${fileRow} ${column}`">
            <th scope="row">
              <label class="row" title="Untick to take nothing of this case">
                <input
                  type="checkbox"
                  :disabled="!taken"
                  :checked="taken && !choices.skippedRows?.includes(fileRow)"
                  @change="toggle(fileRow)"
                />
                {{ caseName }}
              </label>
            </th>
            <td v-if="!isOfCases">{{ column ?? 'Label' }}</td>
            <td v-if="!isOfCases" :class="{ muted: from === null }">{{ shown(from, column) }}</td>
            <td :class="{ muted: to === null }">{{ shown(to, column) }}</td>
          </tr>
        </tbody>
      </table>
    </details>
  </section>
</template>

<style scoped>
details {
  padding-left: 24px;
}
table {
  table-layout: fixed;
  overflow-wrap: anywhere;
}
</style>
