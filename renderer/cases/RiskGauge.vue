<script setup lang="ts">
import { percent } from '@core/wording';

defineProps<{ risk: number; threshold: number | null; colour: string; label: string }>();
const at = (share: number) => `${100 * share}%`;
</script>

<template>
  <div class="gauge" role="img" :aria-label="label">
    <div class="filled" :style="{ width: at(risk), background: colour }" />
    <div
      v-if="threshold !== null"
      class="threshold"
      :class="{ late: threshold > 0.6 }"
      :style="{ left: at(threshold) }"
    >
      <span class="small nowrap">Threshold {{ percent(threshold) }}</span>
    </div>
  </div>
</template>

<style scoped>
.gauge {
  position: relative;
  height: 14px;
  margin-bottom: 22px;
  background: var(--sunken);
  border-radius: var(--radius);
  box-shadow: inset 0 0 0 1px var(--line);
}
.filled {
  min-width: 4px;
  height: 100%;
  border-radius: var(--radius);
}
.threshold {
  position: absolute;
  top: -4px;
  height: 38px;
  border-left: 2px solid var(--text);
}
span {
  position: absolute;
  bottom: -2px;
  left: 6px;
}
.late span {
  right: 8px;
  left: auto;
}
</style>
