<script setup lang="ts">
import { Hand, Lasso, Maximize, Minus, Plus } from '@lucide/vue';
import { rgb } from 'd3-color';
import { computed, onMounted, onScopeDispose, ref, shallowRef, useTemplateRef, watchPostEffect } from 'vue';
import type { CaseMap, MapColours } from '@core/contract/map';
import { groupBy } from '@core/group-by';
import { fillPolygon } from '@core/imaging/polygon';
import type { Point } from '@core/imaging/raster';
import { keyName } from '@core/labelling/key-name';
import { clamp, mean, range } from '@core/numbers';
import { counted } from '@core/wording';
import { imageUrl } from '../../api/client';
import { screenTheme } from '../../charts/theme';
import { colourOf, pixelOf, placesNear, stampDots, tilesIn } from './drawing';
import type { Viewpoint } from './state';

/** `marked` is the case under the list's cursor. */
const { map, colours, selected, marked } = defineProps<{
  map: CaseMap;
  colours: MapColours;
  selected: Pick<ReadonlySet<number>, 'has'>;
  marked?: number;
}>();
const emit = defineEmits<{ take: [rows: number[]]; like: [row: number] }>();
const chosenView = defineModel<Viewpoint>('viewpoint');
/** Wider at the sides, to keep clear of the tools. */
const MARGINS = [48, 24];
const [RING, STEP, THUMBNAIL_ZOOM, CLOSEST] = [64, 40, 1.9, 256];

const [stage, canvas] = [useTemplateRef('stage'), useTemplateRef('canvas')];
const size = shallowRef({ width: 0, height: 0 });
const observer = new ResizeObserver(([{ contentRect }]) => {
  size.value = { width: Math.round(contentRect.width), height: Math.round(contentRect.height) };
});
onMounted(() => stage.value && observer.observe(stage.value));
onScopeDispose(() => observer.disconnect());
const middle = computed((): Point => [size.value.width / 2, size.value.height / 2]);

const extent = computed(() =>
  [map.x.toSorted(), map.y.toSorted()].map((all) => ({ low: all[0], high: all[all.length - 1] })),
);
const view = computed(() => {
  const [x, y] = extent.value.map(({ low, high }) => (low + high) / 2);
  return chosenView.value ?? { x, y, zoom: 1 };
});
const frame = computed(() => {
  const fits = extent.value.map(
    ({ low, high }, axis) => (2 * (middle.value[axis] - MARGINS[axis])) / (high - low),
  );
  const scale = view.value.zoom * Math.max(1, Math.min(...fits));
  const [left, top] = [middle.value[0] - view.value.x * scale, middle.value[1] - view.value.y * scale];
  return { ...size.value, scale, left, top };
});

/** By pixels. The middle of the view never leaves the map. */
function pan(across: number, down: number, zoom = view.value.zoom): void {
  const [x, y] = [view.value.x + across / frame.value.scale, view.value.y + down / frame.value.scale].map(
    (at, axis) => clamp(at, extent.value[axis].low, extent.value[axis].high),
  );
  chosenView.value = { x, y, zoom };
}

function zoomBy(factor: number, [across, down] = middle.value): void {
  const zoom = clamp(view.value.zoom * factor, 1, CLOSEST);
  const share = 1 - view.value.zoom / zoom;
  if (zoom === 1) chosenView.value = undefined;
  else pan((across - middle.value[0]) * share, (down - middle.value[1]) * share, zoom);
}

/** The middle of a map is often empty, so without a pointer the zoom heads for the nearest case. */
function zoomIn(factor: number): void {
  const [nearest] = placesNear(map, frame.value, middle.value, Infinity);
  const [across, down] = pixelOf(map, frame.value, nearest).map((at, axis) => at - middle.value[axis]);
  if (Math.hypot(across, down) * factor <= RING) zoomBy(factor);
  else pan(across, down, Math.min(CLOSEST, view.value.zoom * factor));
}

const entryAt = (place: number) => colours.legend[colours.codes[map.rows[place]]];
const everyPlace = computed(() => range(map.rows.length));
const ticked = computed(() => everyPlace.value.filter((place) => selected.has(map.rows[place])));
/** The faint ones lie underneath, and so do the many. */
const layers = computed(() =>
  [...groupBy(everyPlace.value, entryAt)].sort(
    ([a, many], [b, few]) => Number(b?.faint ?? 0) - Number(a?.faint ?? 0) || few.length - many.length,
  ),
);
const tiles = computed(() =>
  map.imageIds.length > 0 && view.value.zoom > THUMBNAIL_ZOOM ? tilesIn(map, frame.value) : null,
);

let image: ImageData | undefined;
watchPostEffect(() => {
  const [width, height] = middle.value.map((half) => Math.round(2 * half * devicePixelRatio));
  if (!canvas.value || width === 0 || height === 0) return;
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  if (canvas.value.width !== width || canvas.value.height !== height)
    Object.assign(canvas.value, { width, height });
  const radius = clamp(130 * Math.sqrt(view.value.zoom / map.rows.length), 1.3, 4.5);
  const [paper, theme] = [rgb(screenTheme.value.surface), screenTheme.value];
  new Uint32Array(image.data.buffer).fill((255 << 24) | (paper.b << 16) | (paper.g << 8) | paper.r);
  const dots = [
    { places: ticked.value, colour: rgb(theme.text), radius: 0.8 * radius + 1.1 },
    ...layers.value.map(([entry, places]) => ({
      places,
      colour: colourOf(entry, theme),
      radius: entry?.faint ? 0.8 * radius : radius,
    })),
  ];
  for (const layer of dots) stampDots(image, map, frame.value, layer);
  canvas.value.getContext('2d')?.putImageData(image, 0, 0);
});

const [tool, dragging] = [ref<'lasso' | 'move'>('lasso'), ref<'lasso' | 'move'>()];
const path = shallowRef<Point[]>([]);
const hovered = ref<number>();
const rowsAt = (places: number[]) => places.map((place) => map.rows[place]);
const rings = computed(() =>
  [map.rows.indexOf(marked ?? -1), hovered.value ?? -1].flatMap((place) =>
    place < 0 || tiles.value ? [] : [pixelOf(map, frame.value, place)],
  ),
);
const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => [offsetX, offsetY];

function placeAt(point: Point): number | undefined {
  if (!tiles.value) return placesNear(map, frame.value, point, 10).at(0);
  const [across, down] = [point[0] - frame.value.left, point[1] - frame.value.top];
  const covers = (from: number, at: number, length: number) => at >= from && at < from + length;
  return tiles.value.find((tile) => covers(tile.left, across, tile.size) && covers(tile.top, down, tile.size))
    ?.place;
}

function start(event: PointerEvent): void {
  stage.value?.setPointerCapture(event.pointerId);
  dragging.value = event.button > 0 || (tool.value === 'move') !== event.shiftKey ? 'move' : 'lasso';
  [path.value, hovered.value] = [[pointOf(event)], undefined];
}

function drag(event: PointerEvent): void {
  const [point, last] = [pointOf(event), path.value[path.value.length - 1]];
  if (!dragging.value) return void (hovered.value = placeAt(point));
  if (dragging.value === 'move') pan(last[0] - point[0], last[1] - point[1]);
  path.value = [...path.value, point];
}

function finish(event: PointerEvent): void {
  const [points, was] = [path.value, dragging.value];
  [path.value, dragging.value] = [[], undefined];
  if (!was || event.type === 'pointercancel') return;
  if (points.every(([x, y]) => Math.hypot(x - points[0][0], y - points[0][1]) < 5)) {
    const place = placeAt(points[0]);
    if (place !== undefined && event.button === 0) emit('like', map.rows[place]);
  } else if (was === 'lasso') {
    const [{ inside }, { width }] = [fillPolygon(size.value, points), size.value];
    const centre = [0, 1].map((axis) => mean(points.map((point) => point[axis])));
    const caught = placesNear(map, frame.value, centre, Infinity).filter((place) => {
      const [x, y] = pixelOf(map, frame.value, place).map(Math.floor);
      return x >= 0 && x < width && inside[y * width + x];
    });
    emit('take', rowsAt(caught));
  }
}

/** From the keyboard, a ring in the middle of the view stands for the lasso. */
const byKeys = ref(false);
const inRing = computed(() => (byKeys.value ? rowsAt(placesNear(map, frame.value, middle.value, RING)) : []));

function press(event: KeyboardEvent): void {
  const [closer, take] = [() => zoomIn(Math.SQRT2), () => emit('take', inRing.value)];
  const keys: Partial<Record<string, () => unknown>> = {
    ...{ arrowleft: () => pan(-STEP, 0), arrowright: () => pan(STEP, 0) },
    ...{ arrowup: () => pan(0, -STEP), arrowdown: () => pan(0, STEP) },
    ...{ '+': closer, '=': closer, '-': () => zoomBy(Math.SQRT1_2), home: () => zoomBy(0) },
    ...{ enter: take, ' ': take, l: () => inRing.value.length > 0 && emit('like', inRing.value[0]) },
  };
  const act = keys[keyName(event)];
  if (!act || (act === keys.l && !byKeys.value)) return;
  event.preventDefault();
  byKeys.value = true;
  act();
}
defineExpose({ focus: () => stage.value?.focus() });
</script>

<template>
  <div class="card flush map">
    <div
      ref="stage"
      class="stage"
      :class="dragging ?? tool"
      role="application"
      aria-label="Map of the cases. Arrow keys move, plus and minus zoom, and Enter lists the cases in the ring."
      tabindex="0"
      @pointerdown="start"
      @pointermove="drag"
      @pointerup="finish"
      @pointercancel="finish"
      @pointerleave="hovered = undefined"
      @wheel.prevent="zoomBy(2 ** (-$event.deltaY / 300), pointOf($event))"
      @contextmenu.prevent
      @keydown="press"
      @focus="byKeys = stage?.matches(':focus-visible') ?? false"
      @blur="byKeys = false"
    >
      <canvas v-if="!tiles" ref="canvas" />
      <div v-else :style="{ translate: `${frame.left}px ${frame.top}px` }">
        <span
          v-for="tile in tiles"
          :key="tile.place"
          class="tile"
          :class="{ ticked: selected.has(map.rows[tile.place]) }"
          :style="{
            translate: `${tile.left}px ${tile.top}px`,
            width: `${tile.size - 5}px`,
            background: String(colourOf(entryAt(tile.place), screenTheme)),
          }"
        >
          <img :src="imageUrl(map.imageIds[map.rows[tile.place]], 'thumbnail')" alt="" />
          <b v-if="tile.count > 1">{{ tile.count }}</b>
        </span>
      </div>
      <svg>
        <polygon v-if="dragging === 'lasso'" class="region" :points="path.join(' ')" />
        <circle v-if="byKeys" class="region" :cx="middle[0]" :cy="middle[1]" :r="RING" />
        <circle v-for="([cx, cy], index) in rings" :key="index" :cx="cx" :cy="cy" r="9" />
      </svg>
      <img
        v-if="hovered !== undefined && map.imageIds.length > 0"
        class="preview thumbnail"
        :src="imageUrl(map.imageIds[map.rows[hovered]], 'thumbnail')"
        alt=""
      />
    </div>
    <span v-if="byKeys" class="badge tone-info count" role="status"
      >{{ counted(inRing.length, 'case') }} in the ring</span
    >
    <div class="tools">
      <button
        v-for="[name, icon, act, pressed] in [
          ['Lasso', Lasso, () => (tool = 'lasso'), tool === 'lasso'],
          ['Move', Hand, () => (tool = 'move'), tool === 'move'],
          ['Zoom in', Plus, () => zoomIn(2)],
          ['Zoom out', Minus, () => zoomBy(0.5)],
          ['Show all', Maximize, () => zoomBy(0)],
        ] as const"
        :key="name"
        class="icon"
        :title="name"
        :aria-label="name"
        :aria-pressed="pressed"
        @click="act"
      >
        <component :is="icon" :size="15" />
      </button>
    </div>
  </div>
</template>

<style scoped>
.map {
  position: relative;
}
.stage,
.stage > :is(canvas, svg) {
  position: absolute;
  width: 100%;
  height: 100%;
}
.stage {
  overflow: clip;
  cursor: crosshair;
  border-radius: inherit;
  outline-offset: -2px;
  touch-action: none;
  user-select: none;
}
.stage.move {
  cursor: grab;
}
.stage > * {
  pointer-events: none;
}
.stage circle {
  fill: none;
  stroke: var(--text);
  stroke-width: 2;
}
.stage .region {
  fill: color-mix(in srgb, var(--accent) 14%, transparent);
  stroke: var(--accent);
  stroke-width: 2;
}
.tile {
  position: absolute;
  aspect-ratio: 1;
  padding: 3px;
  border-radius: 6px;
}
.tile.ticked {
  outline: 2px solid var(--text);
}
.tile img {
  position: absolute;
  width: calc(100% - 6px);
  height: calc(100% - 6px);
  object-fit: cover;
  border-radius: 3px;
}
.tile b {
  position: absolute;
  right: 3px;
  bottom: 3px;
  padding: 0 4px;
  font-size: 10px;
  font-weight: 500;
  background: var(--surface);
  border-radius: 4px 0 3px;
}
.preview {
  position: absolute;
  bottom: 10px;
  left: 10px;
  width: 132px;
  height: 132px;
  box-shadow: var(--shadow);
}
.count,
.tools {
  position: absolute;
  top: 10px;
}
.count {
  left: 10px;
}
.tools {
  right: 10px;
  display: grid;
  gap: 4px;
}
</style>
