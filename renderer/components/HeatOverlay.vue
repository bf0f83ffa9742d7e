<script setup lang="ts">
import { computed, ref, useTemplateRef, watchEffect } from 'vue';
import type { HeatMap } from '@core/models/heat-map';
import { HEAT } from '@core/palette';

/** A picture, with what raised and lowered a model's score laid over it. Without a grid it is the picture alone. */
const {
  src,
  grid,
  alt = 'The case’s picture',
} = defineProps<{ src: string; grid: HeatMap | null; alt?: string }>();

const MOST_OPAQUE = 0.75;

const isShown = ref(true);
const canvas = useTemplateRef('canvas');
const place = computed(() =>
  Object.fromEntries(Object.entries(grid?.box ?? {}).map(([edge, share]) => [edge, `${100 * share}%`])),
);
const scope = computed(() => {
  if (grid?.of === 'measures') return 'Coarse: each region was painted over and measured again.';
  return grid?.isPartial ? 'It shows what the network saw, and not the named measures.' : '';
});

// A pixel a cell: the browser smooths it as it stretches it.
watchEffect(
  () => {
    if (!grid || !canvas.value) return;
    const most = Math.max(...grid.values.map(Math.abs));
    const pixels = grid.values.flatMap((value) => [
      ...(value > 0 ? HEAT.raised : HEAT.lowered),
      (255 * MOST_OPAQUE * Math.abs(value)) / most,
    ]);
    canvas.value
      .getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(pixels), grid.side), 0, 0);
  },
  { flush: 'post' },
);
</script>

<template>
  <figure>
    <div class="surround">
      <div class="picture">
        <img :src="src" :alt="alt" />
        <canvas
          v-if="grid && isShown"
          ref="canvas"
          :width="grid.side"
          :height="grid.side"
          :style="place"
          role="img"
          aria-label="Heat map of what raised and lowered the risk"
        />
      </div>
    </div>
    <figcaption v-if="grid" class="small">
      <div class="row wrap">
        <label class="row"><input v-model="isShown" type="checkbox" role="switch" /> Where it looked</label>
        <template v-if="isShown">
          <span><i :style="{ background: `rgb(${HEAT.raised})` }" /> raised the risk</span>
          <span><i :style="{ background: `rgb(${HEAT.lowered})` }" /> lowered the risk</span>
        </template>
      </div>
      <p v-if="isShown && scope" class="muted">{{ scope }}</p>
    </figcaption>
  </figure>
</template>

<style scoped>
figure {
  display: grid;
  gap: 8px;
  align-content: start;
  margin: 0;
}
.surround {
  display: grid;
  place-items: center;
  background: var(--image-surround);
  border-radius: var(--radius);
  overflow: hidden;
}
.picture {
  position: relative;
}
img {
  display: block;
  max-width: 100%;
  max-height: 56vh;
}
canvas {
  position: absolute;
}
i {
  display: inline-block;
  width: 10px;
  height: 10px;
  border-radius: 2px;
  outline: 1px solid var(--line-strong);
}
</style>
