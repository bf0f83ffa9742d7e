<script setup lang="ts">
import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/vue';

const { tone = 'info' } = defineProps<{ tone?: 'info' | 'good' | 'warning' | 'danger' }>();
const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };
</script>

<template>
  <div class="notice fixed breaks" :class="`tone-${tone}`" :role="tone === 'danger' ? 'alert' : undefined">
    <component :is="ICONS[tone]" :size="16" />
    <div class="grow stack tight"><slot /></div>
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  gap: 10px;
  padding: 10px 12px;
  background: var(--tone-soft);
  border-radius: var(--radius);
}
svg {
  margin-top: 2px;
  color: var(--tone);
}
</style>
