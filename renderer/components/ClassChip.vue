<script setup lang="ts">
import { paletteColour } from '@core/palette';

/** Without a colour it stands for a state such as unlabelled. */
defineProps<{ name: string; colour?: number; wrap?: boolean }>();
</script>

<template>
  <span class="chip" :class="{ muted: colour === undefined }">
    <i
      :style="colour === undefined ? {} : { background: paletteColour(colour), borderColor: 'transparent' }"
    />
    <span :class="wrap ? 'whole breaks' : 'truncate'">{{ name }}</span>
  </span>
</template>

<style scoped>
.chip {
  display: inline-flex;
  gap: 6px;
  align-items: baseline;
  min-width: 0;
  max-width: 100%;
}
.whole {
  text-align: left;
  white-space: normal;
}
i {
  flex: none;
  width: 9px;
  height: 9px;
  border: 1.5px solid var(--line-strong);
  border-radius: 50%;
}
</style>
