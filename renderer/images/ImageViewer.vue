<script setup lang="ts">
import { PenLine } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { messageOf } from '@core/errors';
import { clamp } from '@core/numbers';
import { useAction } from '../api/action';
import { call, imageUrl } from '../api/client';
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';
import ZoomButtons from '../components/ZoomButtons.vue';
import { useToasts } from '../stores/toasts';

type Point = [number, number];

/** Fills its parent, which must have a height. */
const { imageId } = defineProps<{ imageId: number }>();
const showOutline = defineModel<boolean>('showOutline', { default: true });
const { data } = useQuery('images/get', () => ({ imageId }), ['datasets']);
const image = computed(() => (data.value?.id === imageId ? data.value : undefined));
const [stage, picture] = [useTemplateRef('stage'), useTemplateRef('picture')];
const proportion = ref(4 / 3);

/** The outline being drawn, and where the arrow keys have put the pen. */
const drawn = ref<Point[]>();
const pen = ref<Point>();
/** It belongs to one attempt. A toast would lie behind the viewer's dialog, and outlast its cause. */
const failure = ref<string>();
watch([drawn, () => imageId], () => (failure.value = undefined));
const shown = computed(() => drawn.value ?? (showOutline.value ? (image.value?.outline ?? []) : []));

watch(
  () => imageId,
  () => (fit(), (drawn.value = undefined)),
);

const MOST_ZOOM = 12;
const scale = ref(1);
/** The view's centre and all moves are in shares of the picture's width and height. */
const centre = ref([0.5, 0.5]);
const transform = computed(
  () => `scale(${scale.value}) translate(${centre.value.map((at) => `${(0.5 - at) * 100}%`).join(', ')})`,
);

function pan(...by: number[]): void {
  centre.value = centre.value.map((at, axis) => (scale.value === 1 ? 0.5 : clamp(at + by[axis], 0, 1)));
}

/** The point `about` stays where it is on screen. */
function zoom(factor: number, about: readonly number[] = centre.value): void {
  const before = scale.value;
  scale.value = clamp(before * factor, 1, MOST_ZOOM);
  pan(...centre.value.map((at, axis) => (about[axis] - at) * (1 - before / scale.value)));
}
const fit = () => zoom(0);

function pointAt({ clientX, clientY }: MouseEvent): Point {
  const { left, top, width, height } = picture.value?.getBoundingClientRect() ?? new DOMRect();
  return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
}

function drag(event: PointerEvent): void {
  if (event.buttons !== 1 || !picture.value) return;
  stage.value?.setPointerCapture(event.pointerId);
  const { width, height } = picture.value.getBoundingClientRect();
  if (drawn.value) drawn.value.push(pointAt(event));
  else pan(-event.movementX / width, -event.movementY / height);
}

function startDrawing(): void {
  [drawn.value, pen.value] = [[], undefined];
  stage.value?.focus();
}

const [save, saving] = useAction(async (polygon: Point[] | null) => {
  failure.value = await call('images/outline', { imageId, polygon }).then(
    ({ caution }) => void (caution && useToasts().say(caution)),
    messageOf,
  );
  if (failure.value !== undefined) return;
  drawn.value = undefined;
  showOutline.value = true;
});

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function press(event: KeyboardEvent): void {
  const [arrow, points] = [ARROWS[event.key], drawn.value];
  // While drawing, no key may reach the screen behind: a digit there would label the case.
  if (points) event.stopPropagation();
  if (event.target !== stage.value) return;
  const [x, y] = pen.value ?? [0.5, 0.5];
  if (points && arrow) pen.value = [clamp(x + arrow[0] / 50, 0, 1), clamp(y + arrow[1] / 50, 0, 1)];
  else if (points && event.key === ' ') points.push([x, y]);
  else if (points && event.key === 'Enter' && points.length > 2) void save(points);
  else if (points && event.key === 'Escape') drawn.value = undefined;
  else if (arrow && scale.value > 1) pan(...arrow.map((step) => step / 10 / scale.value));
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function loaded({ target }: Event): void {
  const { naturalWidth, naturalHeight } = target as HTMLImageElement;
  proportion.value = naturalWidth / naturalHeight;
}

defineExpose({ zoom, fit });
</script>

<template>
  <div class="viewer" @keydown="press">
    <div
      ref="stage"
      class="stage"
      :class="{ drawing: drawn }"
      role="group"
      aria-label="Image. When it is zoomed, the arrow keys pan."
      tabindex="0"
      @wheel.prevent="zoom(Math.exp(-$event.deltaY / 400), pointAt($event))"
      @pointerdown="drag"
      @pointermove="drag"
      @dblclick="drawn || fit()"
    >
      <div ref="picture" class="picture" :style="{ transform, '--proportion': proportion, '--scale': scale }">
        <img :src="imageUrl(imageId, 'view')" alt="The case" draggable="false" @load="loaded" />
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polygon
            v-for="layer in shown.length > 0 ? ['shade', 'line'] : []"
            :key="layer"
            :class="layer"
            :points="shown.join(' ')"
          />
          <path v-if="drawn && pen" class="line" :d="`M${pen[0]} 0V1M0 ${pen[1]}H1`" />
        </svg>
      </div>
    </div>
    <NoticeBox v-if="failure" class="failure" tone="danger">{{ failure }}</NoticeBox>
    <div v-if="drawn" class="row tools">
      <span class="grow small muted">Trace or click around the lesion, or use the arrows and Space.</span>
      <button type="button" class="compact" @click="startDrawing">Start again</button>
      <button type="button" class="compact" @click="drawn = undefined">Discard</button>
      <button
        type="button"
        class="compact primary"
        :disabled="drawn.length < 3 || saving"
        @click="save(drawn)"
      >
        Use this outline
      </button>
    </div>
    <div v-else class="row tools">
      <ZoomButtons :step="1.5" @zoom="zoom" @fit="fit" />
      <span class="grow small truncate doubt" :title="image?.doubt ?? undefined">{{ image?.doubt }}</span>
      <template v-if="data?.outline.length">
        <button
          v-if="data.outlineSource !== 'automatic'"
          type="button"
          class="compact"
          :disabled="saving"
          @click="save(null)"
        >
          Back to automatic
        </button>
        <button type="button" class="compact" :aria-pressed="showOutline" @click="showOutline = !showOutline">
          Outline
        </button>
        <button type="button" class="compact" @click="startDrawing"><PenLine :size="13" />Redraw</button>
      </template>
    </div>
  </div>
</template>

<style scoped>
.failure {
  position: absolute;
  inset: 8px 8px auto;
  pointer-events: none;
}
.viewer {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) 36px / minmax(0, 1fr);
  height: 100%;
}
.stage {
  display: grid;
  place-content: center;
  container-type: size;
  overflow: hidden;
  touch-action: none;
  cursor: grab;
  user-select: none;
  background: var(--image-surround);
  border-radius: var(--radius);
}
.drawing {
  cursor: crosshair;
}
.picture {
  position: relative;
  width: min(100cqw, 100cqh * var(--proportion));
  aspect-ratio: var(--proportion);
}
.picture > * {
  position: absolute;
  width: 100%;
  height: 100%;
  object-fit: contain;
}
.line,
.shade {
  fill: none;
  stroke: #5ff2ff;
  stroke-width: calc(1.5px / var(--scale));
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
.shade {
  stroke: rgb(0 0 0 / 45%);
  stroke-width: calc(3.5px / var(--scale));
}
.tools {
  align-self: end;
}
.doubt {
  color: var(--warning);
}
</style>
