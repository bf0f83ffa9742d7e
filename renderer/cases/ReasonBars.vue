<script setup lang="ts">
import { computed } from 'vue';
import type { ShownReason } from '@core/models/explanation';

/** `colours` are of what lowered, and what raised. */
const { reasons } = defineProps<{
  reasons: readonly ShownReason[];
  colours: readonly [string, string];
  format: (value: number) => string;
}>();
const widest = computed(() => Math.max(...reasons.map(({ value }) => Math.abs(value))));
</script>

<template>
  <ul class="unmarked" aria-label="Reasons">
    <li v-for="{ words, detail, value } in reasons" :key="words">
      <div class="words">
        <p class="breaks">{{ words }}</p>
        <p class="small muted truncate" :title="detail">{{ detail }}</p>
      </div>
      <div class="track">
        <i
          :style="{
            [value > 0 ? 'left' : 'right']: '50%',
            width: `${(50 * Math.abs(value)) / widest}%`,
            background: colours[Number(value > 0)],
          }"
        />
      </div>
      <span class="figure right">{{ value < 0 ? '−' : '+' }}{{ format(Math.abs(value)) }}</span>
    </li>
  </ul>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 1fr) 44px;
  gap: 12px;
  align-items: center;
  min-height: 42px;
  line-height: 1.25;
}
.words {
  padding: 4px 0;
}
.track {
  position: relative;
  align-self: stretch;
  background: linear-gradient(var(--line-strong) 0 0) center / 1px 100% no-repeat;
}
i {
  position: absolute;
  top: calc(50% - 7px);
  height: 14px;
  border-radius: 2px;
}
</style>
