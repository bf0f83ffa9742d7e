<script setup lang="ts" generic="Item">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useTemplateRef } from 'vue';

/** Draws only the items in view. Every item is `itemHeight` pixels tall. */
const { items, itemHeight } = defineProps<{ items: readonly Item[]; itemHeight: number; label: string }>();
const scroller = useTemplateRef('scroller');
const virtual = useVirtualizer(
  computed(() => ({
    count: items.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => itemHeight,
    overscan: 4,
  })),
);
defineExpose({ scrollTo: (index: number) => virtual.value.scrollToIndex(index) });
</script>

<template>
  <div ref="scroller" class="scrolls" role="group" :aria-label="label" tabindex="0">
    <slot name="header" />
    <div class="items" :style="{ height: `${virtual.getTotalSize()}px` }">
      <div
        v-for="{ index, start } in virtual.getVirtualItems()"
        :key="index"
        class="item"
        :style="{ top: `${start}px`, height: `${itemHeight}px` }"
      >
        <slot :item="items[index]" :index="index" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.items {
  position: relative;
}
.item {
  position: absolute;
  inset-inline: 0;
}
</style>
