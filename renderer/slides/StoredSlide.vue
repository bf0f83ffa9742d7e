<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import type { Point } from '@core/imaging/raster';
import type { Rings } from '@core/imaging/slides/geojson';
import { paletteColour } from '@core/palette';
import { counted, formatCount } from '@core/wording';
import { useAction } from '../api/action';
import { call, imageUrl } from '../api/client';
import { useQuery } from '../api/query';
import ClassChip from '../components/ClassChip.vue';
import { formatTime } from '../format';
import type { LabelContext } from '../label/context';
import KeyButton from '../label/KeyButton.vue';
import { KEYED_CLASSES, type KeyMap } from '../label/verdicts';
import SlideViewer from './SlideViewer.vue';

/** A dataset's slide with its regions, which can be drawn where there is a `reading`. Give it the image as its key. */
const {
  imageId,
  reading = undefined,
  blind,
} = defineProps<{ imageId: number; reading?: LabelContext; blind?: boolean }>();
const emit = defineEmits<{ saved: [what: string] }>();
const showsRegions = defineModel<boolean>('showOutline', { default: true });
const { data: slide } = useQuery('slides/get', () => ({ imageId }));
const { data: regions } = useQuery('slides/regions', () => (blind ? null : { imageId }), [
  'labels',
  'datasets',
]);
const viewer = useTemplateRef('viewer');
const drawn = ref<Point[]>();
const classes = computed(() => reading?.classes.value ?? []);

const pathOf = (rings: Rings) => rings.map((ring) => `M${ring.join(' ')}Z`).join('');
const shapes = computed(() =>
  regions.value?.map(({ rings, colour }) => ({ d: pathOf(rings), color: paletteColour(colour) })),
);
const measured = computed(() => {
  const { side = 0, x = [], y = [] } = slide.value?.tiles ?? {};
  return Array.from(x, (left, at) => `M${left} ${y[at]}h${side}v${side}h${-side}Z`).join('');
});

/** What can be undone and redone while this slide is shown. Each is the change that would do so. */
type Change = { regionId: number; removed: boolean };
const changes: Record<'undo' | 'redo', Change[]> = { undo: [], redo: [] };

function note({ regionId, removed }: Change, way: 'undo' | 'redo', isNew = true): void {
  changes[way].push({ regionId, removed: !removed });
  if (isNew) changes.redo = [];
  showsRegions.value = true;
  emit('saved', removed ? 'Removed a region.' : 'Saved a region.');
}

async function apply(change: Change, way: 'undo' | 'redo', isNew: boolean): Promise<void> {
  await call('slides/setRemoved', change);
  note(change, way, isNew);
}
const remove = (regionId: number) =>
  reading?.asReader(() => apply({ regionId, removed: true }, 'undo', true));

/** Undefined if no region is to be reverted, so that it is the labels' turn. */
function revert(kind: 'undo' | 'redo'): Promise<void> | undefined {
  const change = changes[kind].pop();
  return change && apply(change, kind === 'undo' ? 'redo' : 'undo', false);
}

const start = () => reading?.asReader(() => ((drawn.value = []), viewer.value?.focus()));
const addCorner = ([x, y]: Point) => drawn.value?.push([Math.round(x), Math.round(y)]);
const [finish] = useAction(async (classId: number) => {
  if (!drawn.value || drawn.value.length < 3) return;
  note({ ...(await call('slides/draw', { imageId, classId, ring: drawn.value })), removed: false }, 'undo');
  drawn.value = undefined;
});

const keys = computed((): KeyMap => {
  if (!drawn.value) return reading && !blind ? { r: start } : {};
  return {
    ...Object.fromEntries(
      classes.value.slice(0, KEYED_CLASSES).map(({ id }, at) => [at + 1, () => finish(id)]),
    ),
    ' ': () => viewer.value && addCorner(viewer.value.centre()),
    backspace: () => drawn.value?.pop(),
    escape: () => (drawn.value = undefined),
  };
});

defineExpose({ revert });
</script>

<template>
  <SlideViewer
    v-if="slide"
    ref="viewer"
    :slide="slide"
    :source="imageId"
    :overview="imageUrl(imageId, 'view')"
    :labelling="!!reading"
    :drawing="!!drawn"
    :keys="keys"
    @trace="addCorner"
  >
    <path v-if="drawn" class="measured" :d="measured" />
    <path v-for="(shape, at) in showsRegions ? shapes : []" :key="at" v-bind="shape" />
    <path v-if="drawn?.length" :d="pathOf([drawn])" color="#000" />
    <template #tools>
      <template v-if="drawn">
        <span class="grow" />
        <KeyButton
          v-for="({ id, name, colour }, at) in classes"
          :key="id"
          :shortcut="at < KEYED_CLASSES ? String(at + 1) : undefined"
          :disabled="drawn.length < 3"
          :aria-label="`The region is ${name}`"
          @click="finish(id)"
          ><ClassChip :name="name" :colour="colour"
        /></KeyButton>
        <KeyButton class="quiet" shortcut="Escape" @click="drawn = undefined">Discard</KeyButton>
      </template>
      <template v-else>
        <span class="grow small muted truncate">{{ reading ? 'Shift with an arrow pans.' : '' }}</span>
        <button
          v-if="regions?.length"
          type="button"
          class="compact"
          :aria-pressed="showsRegions"
          @click="showsRegions = !showsRegions"
        >
          Regions
        </button>
        <KeyButton v-if="keys.r" class="quiet" shortcut="R" @click="start">Draw a region</KeyButton>
      </template>
    </template>
    <template #below>
      <p v-if="drawn" class="small muted">
        Trace or click around it, or use the arrows and Space. Then give its class. The squares are the
        {{ formatCount(slide.tiles.x.length) }} measured tiles.
      </p>
      <ul
        v-else-if="regions?.length && showsRegions"
        class="legend small fixed scrolls"
        aria-label="Regions"
        tabindex="0"
      >
        <li
          v-for="{ id, name, colour, tiles, reader, drawnAt } in regions"
          :key="id"
          class="row"
          :title="formatTime(drawnAt)"
        >
          <ClassChip :name="name" :colour="colour" />
          <span class="muted"
            >{{ tiles > 0 ? counted(tiles, 'measured tile') : 'No measured tile, so it teaches nothing' }} ·
            {{ reader ?? 'from a file' }}</span
          >
          <button
            v-if="reading"
            type="button"
            class="quiet compact"
            :aria-label="`Remove the region of ${name}`"
            @click="remove(id)"
          >
            <X :size="13" />
          </button>
        </li>
      </ul>
    </template>
  </SlideViewer>
</template>

<style scoped>
path {
  fill: currentcolor;
  fill-opacity: 0.1;
  fill-rule: evenodd;
  stroke: currentcolor;
  stroke-width: 2.5px;
  stroke-linecap: round;
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
.measured {
  color: rgb(0 0 0 / 55%);
  fill: none;
  stroke-width: 1px;
}
ul {
  max-height: 58px;
}
</style>
