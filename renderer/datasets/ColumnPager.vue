<script setup lang="ts" generic="Item extends { name: string; info?: { title: string } }">
import { computed, ref, watch, watchEffect } from 'vue';
import { formatCount } from '@core/wording';

/** A table of columns with a search box and pages, as there may be 100,000. The model is the page in view. */
const { columns } = defineProps<{ columns: readonly Item[] }>();
const shown = defineModel<Item[]>({ required: true });
const PAGE_SIZE = 50;
const [search, from] = [ref(''), ref(0)];

const matches = computed(() => {
  const sought = search.value.trim().toLowerCase();
  return columns.filter(({ name, info }) => `${name} ${info?.title ?? ''}`.toLowerCase().includes(sought));
});
watch([search, () => columns.length], () => (from.value = 0));
watchEffect(() => (shown.value = matches.value.slice(from.value, from.value + PAGE_SIZE)));
</script>

<template>
  <div class="card flush pager">
    <div class="row tools">
      <input v-model="search" type="search" placeholder="Find a column" aria-label="Find a column" />
      <slot name="tools" :matches="matches" />
      <span class="grow" />
      <span class="small muted"
        >{{ matches.length === 0 ? 0 : formatCount(from + 1) }}–{{ formatCount(from + shown.length) }} of
        {{ formatCount(matches.length) }}</span
      >
      <template v-if="matches.length > PAGE_SIZE">
        <button class="compact" :disabled="from === 0" @click="from -= PAGE_SIZE">Previous</button>
        <button class="compact" :disabled="from + PAGE_SIZE >= matches.length" @click="from += PAGE_SIZE">
          Next
        </button>
      </template>
    </div>
    <div class="scrolls">
      <table aria-label="Columns">
        <slot />
      </table>
    </div>
  </div>
</template>

<style scoped>
.pager {
  display: flex;
  flex-direction: column;
}
.tools {
  padding: 8px 12px;
}
</style>
