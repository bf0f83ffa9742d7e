<script setup lang="ts">
import { Star } from '@lucide/vue';
import { call } from '../../api/client';

defineProps<{ experiment: { id: number; starred: boolean } }>();
</script>

<template>
  <button
    class="quiet icon"
    title="Star"
    :aria-label="`Star No. ${experiment.id}`"
    :aria-pressed="experiment.starred"
    @click="call('history/edit', { experimentId: experiment.id, starred: !experiment.starred })"
  >
    <Star :size="16" />
  </button>
</template>

<style scoped>
[aria-pressed='true'] svg {
  color: var(--warning);
  fill: currentColor;
}
</style>
