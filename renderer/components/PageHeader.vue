<script setup lang="ts">
import { ChevronLeft } from '@lucide/vue';

defineProps<{ title: string; back?: { title: string; to: string } }>();
</script>

<template>
  <header>
    <div class="grow">
      <RouterLink v-if="back" :to="back.to" class="back small"
        ><ChevronLeft :size="14" />{{ back.title }}</RouterLink
      >
      <h1 class="truncate" :title="title">{{ title }}</h1>
      <div class="muted"><slot /></div>
    </div>
    <div class="row actions"><slot name="actions" /></div>
  </header>
</template>

<style scoped>
header {
  display: flex;
  gap: 16px;
  align-items: center;
}
.back {
  display: inline-flex;
  align-items: center;
  min-height: 24px;
  margin-left: -4px;
  text-decoration: none;
}
.actions {
  flex: none;
}
</style>
