<script setup lang="ts">
import { paletteColour } from '@core/palette';
import { formatCount } from '@core/wording';
import ClassChip from './ClassChip.vue';

/** A part without a colour is a state, such as unlabelled, and is left out when it is empty. */
defineProps<{ parts: readonly { name: string; count: number; colour?: number }[] }>();
</script>

<template>
  <div class="stack tight">
    <div class="bar" aria-hidden="true">
      <span
        v-for="({ count, colour }, index) in parts.filter(({ count }) => count > 0)"
        :key="index"
        :style="{ flexGrow: count, background: colour === undefined ? undefined : paletteColour(colour) }"
      />
    </div>
    <ul class="legend small" aria-label="Class counts">
      <template v-for="(part, index) in parts" :key="index">
        <li v-if="part.count > 0 || part.colour !== undefined">
          <ClassChip :name="part.name" :colour="part.colour" wrap />
          <strong>{{ formatCount(part.count) }}</strong>
        </li>
      </template>
    </ul>
  </div>
</template>

<style scoped>
.bar {
  display: flex;
  gap: 2px;
  height: 7px;
  overflow: hidden;
  border-radius: 4px;
}
.bar span {
  min-width: 3px;
  background: var(--line);
}
.legend strong {
  margin-left: 6px;
}
</style>
