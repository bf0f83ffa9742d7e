<script setup lang="ts">
import type { ChosenFile } from '@core/contract/channel';
import type { FolderSurvey } from '@core/contract/images';
import type { ExtractorId } from '@core/data/dataset';
import type { Tiling } from '@core/data/tiles';
import { clamp } from '@core/numbers';
import { counted, formatCount } from '@core/wording';
import { call } from '../api/client';

/** `fixed` is the cut of a dataset, or of slides that have been measured already. */
const { survey, fixed } = defineProps<{ survey: FolderSurvey; fixed?: ExtractorId }>();
const tiling = defineModel<Tiling>({ required: true });
const regions = defineModel<ChosenFile>('regions');

const cut = () => fixed?.tiling ?? tiling.value;
const scale = () => (fixed ?? survey).micronsPerPixel;
const chooseRegions = async () =>
  (regions.value = (await call('files/choose', { kind: 'folder' })) ?? undefined);

function set(key: keyof Tiling, { target }: Event): void {
  const input = target as HTMLInputElement;
  const value = clamp(
    Math.round(input.valueAsNumber) || tiling.value[key],
    Number(input.min),
    Number(input.max),
  );
  input.valueAsNumber = value;
  tiling.value = { ...tiling.value, [key]: value };
}
</script>

<template>
  <section class="card stack tight" aria-label="How slides are cut">
    <p>
      Each slide is one case. Up to {{ formatCount(cut().most) }} tiles of its tissue are measured,
      {{ cut().size }} pixels wide
      <template v-if="scale()"
        >at <strong>{{ scale() }} µm a pixel</strong>.</template
      >
      <template v-else>at the files’ own resolution, as they state no scale.</template>
      <template v-if="survey.withRegions">
        QuPath’s regions limit or label the tiles of {{ counted(survey.withRegions, 'slide') }}.
      </template>
    </p>
    <details>
      <summary>Tiles and regions</summary>
      <div class="row wrap">
        <template v-if="!fixed">
          <label class="row"
            >Tile size
            <input type="number" min="32" max="2048" :value="tiling.size" @change="set('size', $event)"
          /></label>
          <label class="row"
            >Most tiles
            <input type="number" min="1" max="10000" :value="tiling.most" @change="set('most', $event)"
          /></label>
        </template>
        <button @click="chooseRegions">
          {{ regions ? `Regions: ${regions.name}` : 'Choose a folder of regions…' }}
        </button>
      </div>
      <p class="small muted">A GeoJSON file with a slide’s name is used if it lies beside the slide.</p>
    </details>
  </section>
</template>
