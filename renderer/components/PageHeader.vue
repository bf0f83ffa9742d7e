<script setup lang="ts">
import { ChevronLeft } from '@lucide/vue';
import NoticeBox from './NoticeBox.vue';

/** `problem` is why the screen could not be filled, or its action failed. */
defineProps<{ title: string; problem?: string; back?: { title: string; to: string } }>();
</script>

<template>
  <header class="row">
    <div class="grow">
      <RouterLink v-if="back" :to="back.to" class="back small"
        ><ChevronLeft :size="14" />{{ back.title }}</RouterLink
      >
      <h1 class="truncate" :title="title">{{ title }}</h1>
      <div class="muted"><slot /></div>
    </div>
    <div class="row fixed"><slot name="actions" /></div>
  </header>
  <NoticeBox v-if="problem" tone="danger">{{ problem }}</NoticeBox>
</template>

<style scoped>
header {
  gap: 16px;
}
.back {
  display: inline-flex;
  align-items: center;
  min-height: 24px;
  margin-left: -4px;
  text-decoration: none;
}
</style>
