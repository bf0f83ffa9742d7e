<script setup lang="ts">
import { ChevronDown } from '@lucide/vue';
import { useId, useTemplateRef } from 'vue';

/** The slot holds plain buttons. */
defineProps<{ title: string }>();
const id = useId();
const list = useTemplateRef('list');
</script>

<template>
  <button type="button" :popovertarget="id">{{ title }}<ChevronDown :size="14" /></button>
  <div :id="id" ref="list" popover @click="list?.hidePopover()"><slot /></div>
</template>

<style scoped>
[popover] {
  min-width: 190px;
  padding: 4px;
  margin: 4px 0;
  color: inherit;
  background: var(--surface);
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  box-shadow: var(--shadow);
  position-area: bottom span-left;
  position-try-fallbacks: flip-block, flip-inline;
}
[popover] :deep(button) {
  display: flex;
  justify-content: flex-start;
  width: 100%;
  font-weight: 400;
  border-color: transparent;
}
</style>
