<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ icon: Component; title: string }>();
</script>

<template>
  <div class="empty">
    <span class="mark"><component :is="icon" :size="24" /></span>
    <h2>{{ title }}</h2>
    <div class="muted stack tight"><slot /></div>
    <div class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  gap: 12px;
  justify-items: center;
  max-width: 560px;
  padding: 44px 16px;
  margin: 0 auto;
  text-align: center;
  overflow-wrap: anywhere;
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
h2 {
  font-size: 17px;
}
</style>
