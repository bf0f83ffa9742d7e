<script setup lang="ts">
import { computed, onScopeDispose, ref, useTemplateRef } from 'vue';
import type { SlideSource, SlideView } from '@core/contract/slides';
import type { Point } from '@core/imaging/raster';
import { keyName } from '@core/labelling/key-name';
import { counted, formatCount } from '@core/wording';
import { useFormAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';
import ZoomButtons from '../components/ZoomButtons.vue';
import type { KeyMap } from '../label/verdicts';
import { useToasts } from '../stores/toasts';
import { useDeepZoom } from './deep-zoom';

/** Fills its parent, and shows one slide for as long as it is mounted. Its slot is SVG, in the slide's pixels. */
const {
  slide,
  source,
  overview,
  labelling,
  drawing,
  keys = {},
} = defineProps<{
  slide: SlideView;
  source: SlideSource | null;
  overview: string | undefined;
  /** The plain arrows are then for the cases. */
  labelling?: boolean;
  /** No key then reaches the screen behind, where a digit would label the case. */
  drawing?: boolean;
  keys?: KeyMap;
}>();
const emit = defineEmits<{ trace: [point: Point] }>();
const stage = useTemplateRef('stage');
const { data: isInPlace, refresh } = useQuery('slides/isInPlace', () =>
  source === null ? null : { source },
);
const overviewScale = ref(Infinity);
const loaded = ({ target }: Event) =>
  (overviewScale.value = (target as HTMLImageElement).naturalWidth / slide.width);
const zooming = useDeepZoom(useTemplateRef('pieces'), {
  ...{ size: slide, source, onFailure: refresh },
  wantsDetail: (scale) => isInPlace.value === true && scale * devicePixelRatio > overviewScale.value,
  takesPointer: (point) => (drawing && emit('trace', point), drawing),
});
const { view, zoom, fit, pan } = zooming;

const overviewPlace = computed(() => {
  const { x = 0, y = 0, scale = 0 } = view.value ?? {};
  return {
    transform: `scale(${scale}) translate(${-x}px, ${-y}px) scale(${slide.width / 1000}, ${slide.height / 1000})`,
  };
});

const LONGEST_BAR = 140;
const bar = computed(() => {
  const perPixel = (slide.micronsPerPixel ?? 1) / (view.value?.scale ?? 1);
  const power = 10 ** Math.floor(Math.log10(LONGEST_BAR * perPixel));
  const length = power * ([5, 2].find((times) => times * power <= LONGEST_BAR * perPixel) ?? 1);
  const metric = length < 1000 ? `${length} µm` : `${length / 1000} mm`;
  return {
    width: `${length / perPixel}px`,
    words: slide.micronsPerPixel ? metric : `${formatCount(length)} pixels`,
  };
});

const [locate, locating, refusal] = useFormAction(async () => {
  const file = await call('files/choose', { kind: 'slide' });
  if (!file || typeof source !== 'number') return;
  const { found, missing } = await call('slides/locate', { imageId: source, file: file.token });
  useToasts().say(
    `Found ${counted(found, 'slide')}.${missing > 0 ? ` Still missing: ${formatCount(missing)}.` : ''}`,
  );
  await refresh();
});

const ARROWS: Partial<Record<string, Point>> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};
const OWN_KEYS: KeyMap = { '+': () => zoom(2), '=': () => zoom(2), '-': () => zoom(1 / 2), f: fit };

function press(event: KeyboardEvent): void {
  const [target, name] = [event.target as HTMLElement, keyName(event)];
  const isCovered = target.closest('dialog')?.contains(stage.value) === false;
  if (isCovered || event.altKey || target.matches('input:not([type=checkbox]), textarea')) return;
  if (drawing) event.stopPropagation();
  if (name === ' ' && target.matches('button')) return;
  const [arrow, step] = [ARROWS[name], drawing && !event.shiftKey ? 1 / 20 : 1 / 4];
  const pans = arrow && (event.shiftKey || drawing || (!labelling && stage.value?.contains(target)));
  const act = pans ? () => pan([arrow[0] * step, arrow[1] * step]) : (keys[name] ?? OWN_KEYS[name]);
  if (!act) return;
  event.preventDefault();
  if (pans || !event.repeat) act();
}
window.addEventListener('keydown', press, true);
onScopeDispose(() => window.removeEventListener('keydown', press, true));

defineExpose(zooming);
</script>

<template>
  <div class="viewer stack tight">
    <div ref="stage" class="grow stage" :class="{ drawing }">
      <img
        v-if="overview"
        :src="overview"
        alt="Overview of the slide"
        :style="overviewPlace"
        @load="loaded"
      />
      <div ref="pieces" class="layer" />
      <svg
        v-if="view"
        class="layer"
        :viewBox="`${view.x} ${view.y} ${view.width} ${view.height}`"
        aria-hidden="true"
      >
        <slot :scale="view.scale" />
      </svg>
      <span v-if="drawing" class="pen" aria-hidden="true" />
      <span class="scale small figure" role="img" :aria-label="`Scale bar: ${bar.words}`"
        >{{ bar.words }}<i :style="{ width: bar.width }"
      /></span>
    </div>
    <NoticeBox v-if="isInPlace === false" tone="warning">
      <div class="row">
        <span class="grow">{{
          refusal ?? 'The slide’s file is not where it was, so only its overview is shown.'
        }}</span>
        <button
          v-if="typeof source === 'number'"
          type="button"
          class="compact"
          :disabled="locating"
          @click="locate"
        >
          Find it…
        </button>
      </div>
    </NoticeBox>
    <div class="row wrap"><ZoomButtons :step="2" @zoom="zoom" @fit="fit" /><slot name="tools" /></div>
    <slot name="below" />
  </div>
</template>

<style scoped>
.viewer {
  height: 100%;
}
.stage {
  position: relative;
  overflow: hidden;
  cursor: grab;
  background: var(--image-surround);
  border-radius: var(--radius);
}
.stage > * {
  position: absolute;
  pointer-events: none;
}
.stage :deep(.openseadragon-canvas) {
  pointer-events: auto;
  outline-offset: -2px;
}
.drawing {
  cursor: crosshair;
}
img {
  width: 1000px;
  height: 1000px;
  transform-origin: 0 0;
}
.layer {
  width: 100%;
  height: 100%;
}
.pen {
  inset: calc(50% - 5px);
  border: 2px solid #000;
  border-radius: 50%;
  outline: 1px solid #fff;
}
.scale {
  inset: auto auto 8px 8px;
  padding: 1px 8px 6px;
  background: var(--surface);
  border-radius: 4px;
}
.scale i {
  display: block;
  border-top: 3px solid;
}
</style>
