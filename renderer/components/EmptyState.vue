<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ icon: Component; title: string }>();
</script>

<template>
  <div class="empty breaks">
    <span class="mark"><component :is="icon" :size="24" /></span>
    <h2 class="large">{{ title }}</h2>
    <div class="muted stack tight"><slot /></div>
    <div class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  gap: 12px;
  justify-items: center;
  grid-template-columns: minmax(0, 528px);
  place-content: start center;
  padding: 56px 16px;
  text-align: center;
}
.mark {
  display: grid;
  place-items: center;
  width: 52px;
  height: 52px;
  color: var(--accent);
  background: var(--accent-soft);
  border-radius: 50%;
}
</style>
