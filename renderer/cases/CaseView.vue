<script setup lang="ts">
import { computed, onWatcherCleanup, ref, watchEffect } from 'vue';
import type { ShownCase } from '@core/contract/cases';
import { paletteColour } from '@core/palette';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { colourOf } from '@core/report/charts/chart';
import { percent } from '@core/wording';
import { imageUrl } from '../api/client';
import ClassChip from '../components/ClassChip.vue';
import HeatOverlay from '../components/HeatOverlay.vue';
import NoticeBox from '../components/NoticeBox.vue';
import SlideViewer from '../slides/SlideViewer.vue';
import TileScores from '../slides/TileScores.vue';
import ReasonBars from './ReasonBars.vue';
import RiskGauge from './RiskGauge.vue';

const { shown } = defineProps<{ shown: ShownCase }>();
const chip = (name: string) => ({ name, colour: colourOf(shown.classes, name) });
const colourFor = (name?: string) => {
  const colour = colourOf(shown.classes, name ?? '');
  return colour === undefined ? 'var(--line-strong)' : paletteColour(colour);
};
const colours = computed(() => {
  const others = shown.classes.filter(({ name }) => name !== shown.finding);
  return [colourFor(others.length === 1 ? others[0].name : undefined), colourFor(shown.finding)] as const;
});
const riskInWords = (risk: number) =>
  risk > 0.999 ? 'over 99.9%' : risk < 0.001 ? 'under 0.1%' : percent(risk);
const headline = computed(() =>
  shown.risks
    ? `${shown.classes.length > 2 && !shown.byWhen ? 'Probability' : 'Risk'} of ${shown.finding}${shown.byWhen}: ${riskInWords(shown.value)}`
    : `Score for ${shown.finding}${shown.byWhen}: ${shown.value.toFixed(2)}`,
);
const format = (value: number) => (shown.risks ? (100 * value).toFixed(1) : value.toFixed(2));

const reasons = computed(() => shown.reasons.filter(({ value }) => Number(format(value)) !== 0));

/** Without a picture, the slide came as a table of tiles. */
const slideSource = computed(() =>
  shown.picture instanceof Uint8Array ? (shown.slide?.key ?? null) : shown.picture,
);
const source = ref<string>();
watchEffect(() => {
  const { picture } = shown;
  if (!(picture instanceof Uint8Array))
    return (source.value = picture === null ? undefined : imageUrl(picture, 'view'));
  const url = (source.value = URL.createObjectURL(new Blob([picture.slice()], { type: 'image/jpeg' })));
  onWatcherCleanup(() => URL.revokeObjectURL(url));
});
</script>

<template>
  <section class="stack" aria-label="The case, explained">
    <NoticeBox v-if="shown.caution" tone="warning">About this model: {{ shown.caution.text }}</NoticeBox>
    <NoticeBox v-if="shown.doubts.length > 0" tone="warning">{{ shown.doubts.join(' ') }}</NoticeBox>
    <div class="sides" :class="{ pictured: source || shown.slide, slide: shown.slide }">
      <div v-if="shown.slide" class="frame">
        <TileScores
          v-if="shown.slide.scores.length > 0"
          :key="shown.slide.key"
          :slide="shown.slide"
          :source="slideSource"
          :overview="source"
          :finding="shown.finding"
        />
        <SlideViewer
          v-else
          :key="`plain ${shown.slide.key}`"
          :slide="shown.slide"
          :source="slideSource"
          :overview="source"
        />
      </div>
      <HeatOverlay v-else-if="source" :src="source" :grid="shown.heat" :alt="shown.name" />
      <div class="stack tight figures">
        <h2 class="large breaks">{{ headline }}</h2>
        <RiskGauge
          v-if="shown.risks"
          :risk="shown.value"
          :threshold="shown.threshold"
          :colour="colours[1]"
          :label="headline"
        />
        <p class="row wrap">
          The model’s call: <strong><ClassChip v-bind="chip(shown.predicted)" /></strong>
          <template v-if="shown.truth"
            ><span class="muted">{{ shown.scoredBy ? 'Label in this run:' : 'Its label:' }}</span
            ><ClassChip v-bind="chip(shown.truth)"
          /></template>
        </p>
        <p class="small muted">
          {{ shown.scoredBy }}
          <template v-if="shown.slide?.scores.length"
            >The slide’s score is pooled from those of its tiles.
            {{ shown.risks ? '' : 'The labels were too few for a risk.' }}</template
          >
          <template v-else-if="shown.risks"
            >A typical case has a risk of {{ percent(shown.base) }}. Each reason adds or takes away percentage
            points.</template
          >
          <template v-else
            >The labels were too few for a risk. A typical case scores {{ format(shown.base) }}. Each reason
            adds to that or takes away.</template
          >
        </p>
        <ReasonBars v-if="reasons.length > 0" :reasons="reasons" :colours="colours" :format="format" />
      </div>
      <div v-if="shown.similar.length > 0" class="stack tight">
        <h2>Most similar training cases</h2>
        <div class="similar">
          <figure v-for="{ name, label, imageId } in shown.similar" :key="name" class="small" :title="name">
            <img
              v-if="imageId !== null"
              class="thumbnail"
              :src="imageUrl(imageId, 'thumbnail')"
              :alt="name"
            />
            <p v-else class="truncate">{{ name }}</p>
            <figcaption><ClassChip v-bind="chip(label)" /></figcaption>
          </figure>
        </div>
      </div>
    </div>
    <p class="small muted">
      {{ shown.slide?.scores.length ? 'Tiles' : 'Reasons' }} say what the model goes by, not what causes
      disease. {{ RESEARCH_USE_NOTICE }}
    </p>
  </section>
</template>

<style scoped>
.sides {
  display: grid;
  gap: 14px 24px;
  align-content: start;
}
.pictured {
  grid-template-rows: auto 1fr;
  grid-template-columns: minmax(0, 4fr) minmax(0, 5fr);
}
.pictured .figures {
  grid-row: span 2;
}

.slide {
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
}
.slide .figures {
  grid-row: auto;
}
.frame {
  grid-row: span 2;
  height: clamp(420px, 100vh - 330px, 720px);
}

.similar {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 8px;
}
.thumbnail {
  height: auto;
  aspect-ratio: 1;
}
</style>
