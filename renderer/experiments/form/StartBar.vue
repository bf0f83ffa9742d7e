<script setup lang="ts">
import { Play } from '@lucide/vue';
import { RouterLink } from 'vue-router';
import type { DatasetInfo } from '@core/contract/datasets';
import NoticeBox from '../../components/NoticeBox.vue';

/** The foot of a form, which stays in view. The slot says what will be run. */
defineProps<{
  action: string;
  dataset: DatasetInfo;
  valid: boolean;
  busy: boolean;
  problem?: string;
  asking: boolean;
}>();
</script>

<template>
  <div class="bar row">
    <button class="primary" :disabled="busy || !valid || asking || problem !== undefined">
      <Play :size="16" />{{ action }}
    </button>
    <p v-if="!valid" class="muted">A setting under Advanced needs correcting.</p>
    <p v-else-if="asking" class="muted" role="status">Answer the question at the top first.</p>
    <template v-else-if="problem">
      <NoticeBox tone="danger" class="problem">{{ problem }}</NoticeBox>
      <RouterLink
        v-if="dataset.classes.filter(({ count }) => count > 1).length < 2"
        class="button"
        :to="`/label/${dataset.id}`"
        >Label cases</RouterLink
      >
    </template>
    <p v-else class="muted" role="status"><slot /></p>
  </div>
</template>

<style scoped>
.bar {
  position: sticky;
  bottom: 0;
  gap: 14px;
  padding: 12px 0;
  background: var(--page);
}
.primary {
  min-width: 110px;
}
.bar .problem {
  flex: 1;
}
</style>
