<script setup lang="ts">
import NoticeBox from '../components/NoticeBox.vue';

defineProps<{ warnings: readonly string[] }>();
</script>

<template>
  <NoticeBox v-if="warnings.length > 0" tone="warning" role="note" aria-label="Warnings">
    <p v-for="warning in warnings" :key="warning">{{ warning }}</p>
  </NoticeBox>
</template>
