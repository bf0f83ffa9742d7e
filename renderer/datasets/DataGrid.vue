<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue';
import { RouterLink } from 'vue-router';
import type { ColumnInfo, DatasetInfo, GridView } from '@core/contract/datasets';
import { rowNumber } from '@core/data/dataset';
import type { Cell } from '@core/formats/csv';
import { clamp } from '@core/numbers';
import type { DataFault } from '@core/tables/data-check';
import { counted } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import StateChip from '../components/StateChip.vue';
import { formatCell } from '../format';
import CellDialog from './CellDialog.vue';
import EraseDialog from './EraseDialog.vue';
import { ROLE_NAMES } from './column-words';
import { useCorrect } from './correcting';
import { pagesCovering } from './paging';

const { dataset, columns } = defineProps<{ dataset: DatasetInfo; columns: readonly ColumnInfo[] }>();
/** A finding of the data check, whose cases alone are shown. */
const fault = defineModel<DataFault>('fault');
const ROW_HEIGHT = 30;
const HEAD_HEIGHT = 46;
const COLUMN_WIDTH = 160;
const PINNED_WIDTH = 250;
const correct = useCorrect();

const search = ref('');
const sort = ref<GridView['sort']>();
const view = computed(() => ({
  text: search.value,
  sort: sort.value,
  only: fault.value?.rows.length ? fault.value.rows : undefined,
}));
const total = ref(dataset.rows);

const scroller = useTemplateRef('scroller');
const getScrollElement = () => scroller.value;
const down = useVirtualizer(
  computed(() => ({
    count: total.value,
    getScrollElement,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    scrollPaddingEnd: HEAD_HEIGHT,
  })),
);
const across = useVirtualizer(
  computed(() => ({
    count: columns.length,
    getScrollElement,
    estimateSize: () => COLUMN_WIDTH,
    horizontal: true,
    overscan: 2,
    scrollPaddingEnd: PINNED_WIDTH,
  })),
);
const shownColumns = computed(() => across.value.getVirtualItems());

const { data: block } = useQuery(
  'datasets/cells',
  () => ({
    datasetId: dataset.id,
    rows: pagesCovering(down.value.getVirtualItems(), 50),
    columns: pagesCovering(shownColumns.value, 10),
    view: view.value,
  }),
  ['datasets', 'labels'],
);
watch(block, (loaded) => (total.value = loaded?.total ?? total.value));

const lineAt = (index: number) => block.value?.rows[index - block.value.firstRow];
const cellAt = (index: number, column: number) =>
  lineAt(index)?.cells[column - (block.value?.firstColumn ?? 0)];
const lines = computed(() =>
  down.value.getVirtualItems().map(({ index, start }) => ({ index, start, loaded: lineAt(index) })),
);
const width = computed(() => `${PINNED_WIDTH + across.value.getTotalSize()}px`);
const place = (start: number) => ({ left: `${PINNED_WIDTH + start}px`, width: `${COLUMN_WIDTH}px` });

function sortBy(column: string | null): void {
  const isSorted = sort.value?.column === column;
  sort.value = isSorted && sort.value?.descending ? undefined : { column, descending: isSorted };
}
const sortOf = (column: string | null) =>
  sort.value?.column === column ? (sort.value.descending ? 'descending' : 'ascending') : undefined;
const ARROWS = { ascending: ArrowUp, descending: ArrowDown };

const cursor = ref<{ line: number; column: number }>();
const edited = ref<{ row: number; column: string; value: Cell }>();
const ticked = ref(new Set<number>());

function moveTo(line: number, column: number): void {
  cursor.value = { line: clamp(line, 0, total.value - 1), column: clamp(column, 0, columns.length - 1) };
  down.value.scrollToIndex(cursor.value.line);
  across.value.scrollToIndex(cursor.value.column);
}

function edit(): void {
  if (!cursor.value) return;
  const { line, column } = cursor.value;
  const row = lineAt(line)?.row;
  const value = cellAt(line, column);
  if (row !== undefined && value !== undefined) edited.value = { row, column: columns[column].name, value };
}

const STEPS: Partial<Record<string, [down: number, across: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function onKey(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const row = cursor.value && lineAt(cursor.value.line)?.row;
  if (step && cursor.value) moveTo(cursor.value.line + step[0], cursor.value.column + step[1]);
  else if (step) moveTo(0, 0);
  else if (event.key === 'Enter' || event.key === 'F2') edit();
  else if (event.key !== ' ' || row === undefined) return;
  else if (!ticked.value.delete(row)) ticked.value.add(row);
  event.preventDefault();
}

watch(view, () => {
  cursor.value = undefined;
  ticked.value = new Set();
  scroller.value?.scrollTo({ top: 0 });
});
onMounted(() => {
  const column = columns.findIndex(({ name }) => name === fault.value?.columns[0]);
  if (column >= 0) requestAnimationFrame(() => moveTo(0, column));
});

async function tickAll(): Promise<void> {
  const request = { datasetId: dataset.id, view: view.value };
  ticked.value = new Set(ticked.value.size > 0 ? [] : await call('datasets/rowsInView', request));
}

const erasing = ref<number[]>();

async function removeTicked(): Promise<void> {
  await correct({ kind: 'remove', rows: [...ticked.value] });
  ticked.value = new Set();
}
</script>

<template>
  <div class="stack tight">
    <div class="row">
      <input v-model="search" type="search" placeholder="Find a value, or >50" aria-label="Find a value" />
      <button v-if="fault" @click="fault = undefined">Show all cases</button>
      <span class="grow small muted" role="status">
        <template v-if="total < dataset.rows">{{ counted(total, 'case') }} shown. </template>Double-click a
        cell, or press Enter on it, to correct it.
      </span>
      <button v-if="ticked.size > 0" @click="removeTicked">Remove {{ counted(ticked.size, 'case') }}</button>
      <button v-if="ticked.size > 0" @click="erasing = [...ticked]">Erase the patient…</button>
      <EraseDialog
        v-if="erasing"
        :dataset-id="dataset.id"
        :rows="erasing"
        @confirm="ticked = new Set()"
        @close="erasing = undefined"
      />
      <button v-if="ticked.size > 0 || (total > 0 && total < dataset.rows)" @click="tickAll">
        {{ ticked.size > 0 ? 'Select none' : 'Select these' }}
      </button>
    </div>
    <div
      ref="scroller"
      class="card flush scroller scrolls grow"
      role="table"
      aria-label="Cases"
      :aria-rowcount="total + 1"
      tabindex="0"
      @keydown.self="onKey"
    >
      <div class="line head" role="row" :style="{ width }">
        <div class="pinned row" role="columnheader" :aria-sort="sortOf(null)">
          <span class="number row-title fixed right">Row</span>
          <button class="sorter" title="Sort by the label" @click="sortBy(null)">
            Label<component :is="ARROWS[sortOf(null) ?? 'ascending']" v-if="sortOf(null)" :size="13" />
          </button>
        </div>
        <div
          v-for="{ index, start } in shownColumns"
          :key="index"
          class="cell"
          :class="columns[index].type"
          role="columnheader"
          :aria-sort="sortOf(columns[index].name)"
          :style="place(start)"
          :title="columns[index].info?.meaning ?? columns[index].name"
        >
          <button class="sorter" @click="sortBy(columns[index].name)">
            <span class="truncate">{{ columns[index].info?.title ?? columns[index].name }}</span>
            <component
              :is="ARROWS[sortOf(columns[index].name) ?? 'ascending']"
              v-if="sortOf(columns[index].name)"
              :size="13"
            />
          </button>
          <div class="small muted truncate">{{ ROLE_NAMES[columns[index].role] }}</div>
        </div>
      </div>
      <div class="body" role="rowgroup" :style="{ width, height: `${down.getTotalSize()}px` }">
        <div
          v-for="{ index: line, start: top, loaded } in lines"
          :key="line"
          class="line"
          role="row"
          :aria-rowindex="line + 2"
          :style="{ top: `${top}px`, height: `${ROW_HEIGHT}px` }"
        >
          <div class="pinned row" role="rowheader">
            <template v-if="loaded">
              <input
                v-model="ticked"
                type="checkbox"
                tabindex="-1"
                :value="loaded.row"
                :aria-label="`Select row ${rowNumber(loaded.row)}`"
              />
              <RouterLink
                class="number fixed right"
                :to="`/label/${dataset.id}?row=${loaded.row}`"
                tabindex="-1"
                title="Open this case"
                >{{ rowNumber(loaded.row) }}</RouterLink
              >
              <StateChip :label="loaded" :classes="dataset.classes" />
            </template>
          </div>
          <div
            v-for="{ index, start } in shownColumns"
            :key="index"
            class="cell truncate"
            :class="[
              columns[index].type,
              {
                missing: cellAt(line, index) === null,
                flagged: fault?.columns.includes(columns[index].name),
                cursor: cursor?.line === line && cursor.column === index,
              },
            ]"
            role="cell"
            :style="place(start)"
            @click="cursor = { line, column: index }"
            @dblclick="edit"
          >
            {{ cellAt(line, index) === null ? 'missing' : formatCell(cellAt(line, index) ?? '') }}
          </div>
        </div>
      </div>
    </div>
    <CellDialog
      v-if="edited"
      v-bind="edited"
      @close="((edited = undefined), $nextTick(() => scroller?.focus()))"
    />
  </div>
</template>

<style scoped>
.scroller {
  font-size: 13px;
}
.body {
  position: relative;
  min-width: 100%;
}
.line {
  position: absolute;
  display: flex;
  width: 100%;
  min-width: 100%;
  line-height: 29px;
  background: var(--surface);
  border-bottom: 1px solid var(--line-soft);
}
.head {
  position: sticky;
  top: 0;
  z-index: 2;
  height: 46px;
  font-weight: 600;
  line-height: 1.35;
  background: var(--sunken);
  border-color: var(--line);
}
.head .small {
  font-weight: 400;
}
.pinned {
  position: sticky;
  left: 0;
  z-index: 1;
  gap: 14px;
  width: 250px;
  padding: 0 12px;
  overflow: hidden;
  background: inherit;
  border-right: 1px solid var(--line);
}
.number {
  width: 48px;
  text-decoration: none;
}
.cell {
  position: absolute;
  align-self: center;
  padding: 0 12px;
}
.row-title {
  margin-left: 30px;
}
.sorter,
.sorter:hover:enabled {
  gap: 4px;
  max-width: 100%;
  height: 24px;
  padding: 0;
  font-weight: inherit;
  background: none;
  border: 0;
}
.flagged {
  background: var(--warning-soft);
}
.cursor {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.numeric {
  text-align: right;
}
.missing {
  font-style: italic;
  color: var(--muted);
}
</style>
