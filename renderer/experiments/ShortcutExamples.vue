<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import type { ExperimentResult } from '@core/experiment/results/result';
import { shortcutExamples } from '@core/experiment/results/shortcut';
import { colourOf } from '@core/report/charts/chart';
import { imageUrl } from '../api/client';
import { useQuery } from '../api/query';
import ClassChip from '../components/ClassChip.vue';

/** The pictures of each class that the shortcut gives away most plainly. */
const { experiment, result } = defineProps<{ experiment: ExperimentInfo; result: ExperimentResult }>();
const { data: images } = useQuery('images/list', () => ({ datasetId: experiment.datasetId }));
const examples = shortcutExamples(result, result.classes.length > 3 ? 1 : 3);
const classes = computed(() =>
  examples
    .map((rows, label) => ({
      name: result.classes[label],
      shown: rows.flatMap((row) => images.value?.find((image) => image.row === row) ?? []),
    }))
    .filter(({ shown }) => shown.length > 0),
);
</script>

<template>
  <section v-if="classes.length > 0" class="row wrap" aria-label="Examples of the shortcut">
    <figure v-for="{ name, shown } in classes" :key="name">
      <div class="row">
        <RouterLink
          v-for="image in shown"
          :key="image.id"
          :to="`/label/${experiment.datasetId}?row=${image.row}`"
          :title="image.name"
        >
          <img class="thumbnail" :src="imageUrl(image.id, 'thumbnail')" :alt="image.name" />
        </RouterLink>
      </div>
      <figcaption><ClassChip :name="name" :colour="colourOf(experiment.classes, name)" /></figcaption>
    </figure>
  </section>
</template>

<style scoped>
section {
  column-gap: 24px;
}
figure {
  margin: 0;
}
img {
  width: 128px;
  height: 96px;
  border-radius: var(--radius);
}
</style>
