<script setup lang="ts">
import { Copy } from '@lucide/vue';
import type { ExperimentInfo } from '@core/contract/experiments';

defineProps<{ experiment: ExperimentInfo }>();
</script>

<template>
  <RouterLink class="button" :to="`/experiments/new?fromId=${experiment.id}`"
    ><Copy :size="16" />Duplicate and edit</RouterLink
  >
</template>
