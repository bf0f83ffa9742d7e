<script setup lang="ts" generic="Item extends { id: number; name: string }">
import { computed, useTemplateRef } from 'vue';
import { range } from '@core/numbers';
import { imageUrl } from '../api/client';
import VirtualList from '../components/VirtualList.vue';
import { useWidth } from '../components/width';

/** Thumbnails, drawn only while in view. `id` is the image's. The slot is a line under each name. Give it a height. */
const { items } = defineProps<{ items: readonly Item[]; label: string }>();
const emit = defineEmits<{ open: [item: Item] }>();
const LEAST_TILE_WIDTH = 196;

const width = useWidth(useTemplateRef('frame'));
const across = computed(() => Math.max(1, Math.floor(width.value / LEAST_TILE_WIDTH)));
const lines = computed(() =>
  range(Math.ceil(items.length / across.value)).map((line) =>
    items.slice(line * across.value, (line + 1) * across.value),
  ),
);
</script>

<template>
  <div ref="frame" class="gallery">
    <VirtualList v-slot="{ item: line }" :items="lines" :item-height="184" :label="label">
      <div class="line" :style="{ gridTemplateColumns: `repeat(${across}, minmax(0, 1fr))` }">
        <button
          v-for="item in line"
          :key="item.id"
          type="button"
          :title="item.name"
          @click="emit('open', item)"
        >
          <img class="thumbnail" :src="imageUrl(item.id, 'thumbnail')" alt="" draggable="false" />
          <span class="truncate">{{ item.name }}</span>
          <span class="row"><slot :item="item" /></span>
        </button>
      </div>
    </VirtualList>
  </div>
</template>

<style scoped>
.gallery {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
.line {
  display: grid;
  gap: 10px;
  padding: 3px;
}
button {
  display: grid;
  grid-template: 124px 20px 22px / minmax(0, 1fr);
  gap: 2px 0;
  align-content: start;
  height: 174px;
  padding: 0;
  overflow: hidden;
  font-size: 12px;
  font-weight: 400;
  text-align: left;
  border-color: var(--line);
}
span {
  gap: 5px;
  padding: 0 8px;
}
</style>
