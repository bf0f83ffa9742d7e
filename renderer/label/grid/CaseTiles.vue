<script setup lang="ts">
import { Check } from '@lucide/vue';
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useTemplateRef, watch } from 'vue';
import type { CaseLine } from '@core/contract/labels';
import { rowNumber } from '@core/data/dataset';
import { imageUrl } from '../../api/client';
import { useQuery } from '../../api/query';
import { useWidth } from '../../components/width';
import { pagesCovering } from '../../datasets/paging';
import { formatCell } from '../../format';
import LabelChip from '../LabelChip.vue';
import { useLabelContext } from '../context';
import type { useSelection } from './selection';

/** Images are tiles, and table rows are lines. Only those in view are fetched and drawn. */
const { rows, images, narrow, selection } = defineProps<{
  rows: readonly number[];
  images: boolean;
  narrow: boolean;
  selection: ReturnType<typeof useSelection>;
}>();
const emit = defineEmits<{ open: [row: number] }>();
const { datasetId } = useLabelContext();
const { selected, cursor, moveTo, toggle } = selection;
const [TILE_WIDTH, HEIGHT] = [narrow ? 110 : 160, images ? 170 : 34];

const scroller = useTemplateRef('scroller');
const width = useWidth(scroller);
const across = computed(() => (images ? Math.max(1, Math.floor(width.value / TILE_WIDTH)) : 1));

const virtual = useVirtualizer(
  computed(() => ({
    count: Math.ceil(rows.length / across.value),
    getScrollElement: () => scroller.value,
    estimateSize: () => HEIGHT,
    overscan: 2,
  })),
);
const places = computed(() =>
  virtual.value.getVirtualItems().flatMap(({ index: line, start }) =>
    rows.slice(line * across.value, (line + 1) * across.value).map((row, column) => ({
      row,
      index: line * across.value + column,
      style: {
        top: `${start}px`,
        left: `${(100 * column) / across.value}%`,
        width: `${100 / across.value}%`,
        height: `${HEIGHT}px`,
      },
    })),
  ),
);
const { data: lines } = useQuery(
  'labels/lines',
  () => {
    const { from, count } = pagesCovering(places.value, 40);
    return { datasetId, rows: rows.slice(from, from + count) };
  },
  ['labels', 'datasets'],
);
const tiles = computed(() =>
  places.value.map((place) => ({ ...place, line: lines.value?.find(({ row }) => row === place.row) })),
);
const about = ({ label, metadata }: CaseLine) =>
  [label.note, ...metadata.map(([name, value]) => value !== null && `${name}: ${formatCell(value)}`)]
    .filter(Boolean)
    .join(' · ');

function press(event: KeyboardEvent): void {
  const line = across.value;
  const page = line * Math.floor((scroller.value?.clientHeight ?? 0) / HEIGHT);
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -line,
    ArrowDown: line,
    PageUp: -page,
    PageDown: page,
    Home: -rows.length,
    End: rows.length,
  };
  const step = steps[event.key];
  if (step !== undefined) moveTo(cursor.value + step, event.shiftKey);
  else if (event.key === ' ') toggle(cursor.value);
  else if (event.key === 'Enter' && cursor.value in rows) emit('open', rows[cursor.value]);
  else return;
  event.preventDefault();
}
watch([cursor, () => narrow && rows], ([index]) =>
  virtual.value.scrollToIndex(Math.floor(index / across.value)),
);
// A narrower filter may leave the cursor beyond the list.
watch(
  () => rows.length,
  (length) => cursor.value >= length && length > 0 && moveTo(0, false),
);
defineExpose({ focus: () => scroller.value?.focus() });
</script>

<template>
  <div
    ref="scroller"
    class="card flush scroller"
    :class="{ images, narrow }"
    role="listbox"
    aria-label="Cases"
    aria-multiselectable="true"
    :aria-activedescendant="places.some(({ index }) => index === cursor) ? `case-${cursor}` : undefined"
    tabindex="0"
    @keydown="press"
  >
    <div class="sheet" :style="{ height: `${virtual.getTotalSize()}px` }">
      <div
        v-for="{ row, index, style, line } in tiles"
        :id="`case-${index}`"
        :key="row"
        class="tile"
        :class="{ cursor: index === cursor }"
        :style="style"
        role="option"
        :title="line && narrow && !images ? about(line) : undefined"
        :aria-selected="selected.has(row)"
        :aria-posinset="index + 1"
        :aria-setsize="rows.length"
        @click="$event.shiftKey ? moveTo(index, true) : toggle(index)"
        @dblclick="emit('open', row)"
      >
        <span class="tick"><Check v-if="selected.has(row)" :size="13" /></span>
        <img
          v-if="line?.imageId"
          class="thumbnail"
          :src="imageUrl(line.imageId, 'thumbnail')"
          alt=""
          draggable="false"
        />
        <span class="truncate" :title="line?.name">{{ line?.name ?? `Row ${rowNumber(row)}` }}</span>
        <LabelChip v-if="line" :label="line.label" />
        <template v-if="line && !images && !narrow">
          <span class="truncate muted">{{ line.label.reader }}</span>
          <span class="truncate muted">{{ about(line) }}</span>
        </template>
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  overflow-y: auto;
  font-size: 13px;
  user-select: none;
}
.sheet {
  position: relative;
}
.tile {
  position: absolute;
  display: grid;
  grid-template-columns: 16px minmax(0, 2fr) minmax(0, 3fr) minmax(0, 2fr) minmax(0, 5fr);
  gap: 12px;
  align-items: center;
  padding: 0 12px;
  cursor: pointer;
  border-bottom: 1px solid var(--line-soft);
}
.narrow:not(.images) .tile {
  grid-template-columns: 16px repeat(2, minmax(0, 1fr));
}
.tile[aria-selected='true'] {
  background: var(--accent-soft);
}
.scroller:focus-visible .cursor {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.tick {
  display: grid;
  place-content: center;
  width: 16px;
  height: 16px;
  color: var(--on-accent);
  background: var(--surface);
  border: 1px solid var(--line-strong);
  border-radius: 4px;
}
[aria-selected='true'] .tick {
  background: var(--accent);
  border-color: var(--accent);
}
.images .tile {
  grid-template: minmax(0, 1fr) 20px 20px / minmax(0, 1fr);
  gap: 1px;
  padding: 8px 8px 4px;
  border: 0;
}
.images .tick {
  position: absolute;
  top: 13px;
  left: 13px;
}
</style>
