<script setup lang="ts">
import { scaleLinear } from 'd3-scale';
import { computed, ref, useTemplateRef } from 'vue';
import type { JudgedSlide, SlideSource } from '@core/contract/slides';
import { descendingOrder } from '@core/numbers';
import { HEAT } from '@core/palette';
import { counted, formatCount } from '@core/wording';
import { call } from '../api/client';
import { useToasts } from '../stores/toasts';
import SlideViewer from './SlideViewer.vue';

/** A slide, with what a model made of each measured tile laid over it. Give it a key for each slide. */
const { slide } = defineProps<{
  slide: JudgedSlide;
  source: SlideSource | null;
  overview: string | undefined;
  finding: string;
}>();
const viewer = useTemplateRef('viewer');
const isShown = ref(true);

/** The same for every slide, so that a healthy one has no hot spot. */
const COLOURS = [`rgb(${HEAT.lowered})`, '#bbb', `rgb(${HEAT.raised})`];
const colourOf = scaleLinear([-1, 0, 1], COLOURS).clamp(true);
/** From this many screen pixels a tile is only outlined, so that its tissue can be read. */
const READABLE_SIDE = 90;

const order = computed(() => descendingOrder(slide.scores));
const squareOf = (tile: number) => ({
  x: slide.tiles.x[tile],
  y: slide.tiles.y[tile],
  width: slide.tiles.side,
  height: slide.tiles.side,
});
const rank = ref(-1);

function visit(to: number): void {
  rank.value = to;
  const { x, y, width } = squareOf(order.value[to]);
  viewer.value?.goTo({ x: x - width / 2, y: y - width / 2, width: 2 * width, height: 2 * width });
}
const save = () => useToasts().saving(call('slides/exportScores', { key: slide.key }));
</script>

<template>
  <SlideViewer ref="viewer" :slide="slide" :source="source" :overview="overview">
    <template #default="{ scale }">
      <g v-if="isShown" :fill-opacity="scale * slide.tiles.side < READABLE_SIDE ? 0.6 : 0">
        <g v-memo="[slide]">
          <rect
            v-for="tile in order.toReversed()"
            :key="tile"
            v-bind="squareOf(tile)"
            :color="colourOf(slide.scores[tile])"
          />
        </g>
        <rect v-if="rank >= 0" class="visited" v-bind="squareOf(order[rank])" />
      </g>
    </template>
    <template #tools>
      <span class="grow small muted figure right" role="status">{{
        rank < 0
          ? ''
          : `${formatCount(rank + 1)} of ${formatCount(order.length)}: score ${slide.scores[order[rank]].toFixed(2)}`
      }}</span>
      <button type="button" class="compact" @click="visit(0)">Most suspicious</button>
      <button
        type="button"
        class="compact"
        :disabled="rank < 0 || rank + 1 === order.length"
        @click="visit(rank + 1)"
      >
        Next
      </button>
    </template>
    <template #below>
      <div class="row wrap small">
        <label class="row"><input v-model="isShown" type="checkbox" role="switch" /> Tiles</label>
        <span class="grow row"
          >against<i :style="{ background: `linear-gradient(to right, ${COLOURS})` }" /><span class="truncate"
            >for {{ finding }}</span
          ></span
        >
        <button type="button" class="compact" @click="save">Export for QuPath…</button>
      </div>
      <p class="small muted">
        {{ counted(order.length, 'tile was', 'tiles were') }} judged{{
          (slide.tissueTiles ?? 0) > order.length
            ? `, a sample of ${formatCount(slide.tissueTiles ?? 0)}`
            : ''
        }}. Tissue outside the squares was not. A tile’s score is no probability.
      </p>
    </template>
  </SlideViewer>
</template>

<style scoped>
rect {
  fill: currentcolor;
  stroke: currentcolor;
  stroke-width: 2px;
  vector-effect: non-scaling-stroke;
}
.visited {
  fill: none;
  stroke: #000;
  stroke-dasharray: 6 6;
}
i {
  flex: 0 0 70px;
  height: 10px;
  border-radius: 2px;
}
</style>
