<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { computed, ref, shallowRef, watchEffect } from 'vue';
import { RouterLink } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import { cellValue, columnWithRole } from '@core/data/dataset';
import { caseNames } from '@core/data/identity';
import { surenessColumn } from '@core/evaluation/wording';
import { leadingCalibration, scoredUnit } from '@core/experiment/model/trained-model';
import { within } from '@core/experiment/planning/horizon';
import type { ExperimentResult } from '@core/experiment/results/result';
import { countCodes } from '@core/numbers';
import { colourOf } from '@core/report/charts/chart';
import { capitalised, counted, formatCount } from '@core/wording';
import { useQuery } from '../api/query';
import CaseDialog from '../cases/CaseDialog.vue';
import ClassChip from '../components/ClassChip.vue';
import EmptyState from '../components/EmptyState.vue';
import TableCard from '../components/TableCard.vue';
import ImageGallery from '../images/ImageGallery.vue';
import { arranged, listErrors, listSuggestions, ORDERS } from './listed-cases';

/** A run's errors or suggestions, as a table or, if they are images, as a gallery. Each opens with its reasons. */
const { experiment, result, list } = defineProps<{
  experiment: ExperimentInfo;
  result: ExperimentResult;
  list: 'errors' | 'suggestions';
}>();

const { data: images } = useQuery('images/list', () => ({ datasetId: experiment.datasetId }));
const { data: ids } = useQuery('experiments/ids', () => ({ experimentId: experiment.id }));
const opened = ref<number>();

const areErrors = list === 'errors';
const all = areErrors ? listErrors(result) : listSuggestions(result);
const { length } = all.rows;
const ofPatients = areErrors && result.byCase !== undefined;
const unit = areErrors ? scoredUnit(result.model) : 'case';
const nameOf = computed(() => {
  const table = ids.value ?? { columns: [] };
  const patient = ofPatients && columnWithRole(table, 'group');
  return patient ? (row: number) => String(cellValue(patient, row)) : caseNames(table);
});
const order = ref<keyof typeof ORDERS>(areErrors ? 'Most sure first' : 'Least sure first');
const only = ref<number | null>(null);
const asList = ref(false);
const counts = countCodes(all.classes, result.classes.length);
const cases = shallowRef<number[]>();
watchEffect(async (onCleanup) => {
  let isLatest = true;
  onCleanup(() => (isLatest = false));
  const indices = await arranged(all, only.value, order.value);
  if (isLatest) cases.value = indices;
});
const tiles = computed(() => {
  const byRow = new Map(images.value?.map((image) => [image.row, image]));
  return (byRow.size > 0 ? (cases.value ?? []) : []).flatMap((index) => {
    const [image, prediction] = [byRow.get(all.rows[index]), all.at(index)];
    if (!image) return [];
    return {
      id: image.id,
      name: ofPatients ? nameOf.value(image.row) : image.name,
      prediction,
      label: all.classes[index],
    };
  });
});

const chip = (label: number) => ({
  name: result.classes[label],
  colour: colourOf(experiment.classes, result.classes[label]),
});
const sureness = surenessColumn(
  result,
  (ofPatients ? leadingCalibration(result.model) : result.model.calibration) !== null,
  within(result.model.eventByTime),
);
const title = areErrors
  ? `${counted(length, 'error')} in ${counted(ofPatients ? result.crossValidation.cases : result.data.labelled, `held-out ${unit}`)}`
  : `Suggested labels for ${counted(length, 'unlabelled case')}`;
const margins = result.model.calibration
  ? ''
  : ' A margin is the distance from the boundary: near 0 is a toss-up.';
const help = areErrors
  ? `Open a ${unit} to see ${ofPatients ? 'the case that spoke most for the error' : 'why'}, and to check its label.${result.design.repeats > 1 ? ' Each is judged by its mean score over the repeats.' : ''}`
  : `These are the final model’s guesses, and are not stored as labels. Open a case to see why, and to label it.${margins}`;
</script>

<template>
  <template v-if="length > 0">
    <div class="row">
      <label class="row">
        {{ areErrors ? 'Labelled as' : 'Suggested as' }}
        <select v-model="only">
          <option :value="null">Any class</option>
          <option v-for="(name, label) in result.classes" :key="name" :value="label">
            {{ name }} ({{ formatCount(counts[label]) }})
          </option>
        </select>
      </label>
      <select v-model="order" aria-label="Order">
        <option v-for="(_, name) in ORDERS" :key="name">{{ name }}</option>
      </select>
      <span class="grow" />
      <template v-if="images?.length">
        <button :aria-pressed="!asList" @click="asList = false">Gallery</button>
        <button :aria-pressed="asList" @click="asList = true">List</button>
      </template>
    </div>
    <section v-if="tiles.length > 0 && !asList" class="card stack">
      <div>
        <h2>{{ title }}</h2>
        <p class="small muted">
          {{ help }}
          {{ areErrors ? 'Under each is its label, then the prediction.' : `Under each: ${sureness.title}.` }}
        </p>
      </div>
      <ImageGallery
        v-slot="{ item: { prediction, label } }"
        class="gallery"
        :items="tiles"
        :label="title"
        @open="opened = $event.prediction.row"
      >
        <template v-if="areErrors"><ClassChip class="truncate" v-bind="chip(label)" />→</template>
        <ClassChip class="truncate" v-bind="chip(prediction.predicted)" />
        <span v-if="!areErrors" class="muted">{{ sureness.of(prediction) }}</span>
      </ImageGallery>
    </section>
    <TableCard
      v-else-if="images && ids && cases"
      :title="title"
      :help="help"
      :headings="areErrors ? [capitalised(unit), 'Label', 'Predicted'] : ['Case', 'Suggested']"
      :figures="[sureness.title]"
      :items="cases"
    >
      <template #default="{ item }">
        <th scope="row">
          <button class="link" @click="opened = all.rows[item]">{{ nameOf(all.rows[item]) }}</button>
        </th>
        <td v-if="areErrors"><ClassChip v-bind="chip(all.classes[item])" /></td>
        <td><ClassChip v-bind="chip(all.at(item).predicted)" /></td>
        <td class="figure">{{ sureness.of(all.at(item)) }}</td>
      </template>
      <template #empty>There are none.</template>
    </TableCard>
    <CaseDialog
      v-if="opened !== undefined"
      :title="ofPatients && ids ? `${nameOf(opened)}: ${caseNames(ids)(opened)}` : nameOf(opened)"
      channel="cases/ofRun"
      :request="{ experimentId: experiment.id, row: opened }"
      @close="opened = undefined"
    >
      <RouterLink :to="`/label/${experiment.datasetId}?row=${opened}`">{{
        areErrors ? 'Check its label' : 'Label it'
      }}</RouterLink>
    </CaseDialog>
  </template>
  <EmptyState v-else :icon="CircleCheck" title="Every held-out case was classed correctly">
    That is rare with real data. Check in the Features tab that no column gives the answer away.
  </EmptyState>
</template>

<style scoped>
select {
  max-width: 240px;
}
.gallery {
  height: max(380px, 100vh - 350px);
}
</style>
