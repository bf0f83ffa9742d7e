<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import { blockOf, standsAlone } from '@core/data/blocks';
import type { Spec } from '@core/experiment/planning/spec';
import { counted } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ColumnPicker from './ColumnPicker.vue';
import TestSetChoice from './TestSetChoice.vue';

const { dataset, spec } = defineProps<{ dataset: DatasetInfo; spec: Spec }>();
const typed = defineModel<Partial<Spec>>({ required: true });
const ofDataset = () => ({ datasetId: dataset.id });
const { data: columns } = useQuery('datasets/columns', ofDataset, ['datasets']);
const { data: dividing } = useQuery('experiments/dividingColumns', ofDataset, ['datasets']);
const { data: importedPicked } = useQuery('experiments/importedPicked', ofDataset, ['labels']);
const { data: locked } = useQuery('testSets/get', ofDataset, ['datasets']);
const change = (settings: Partial<Spec>) => (typed.value = { ...typed.value, ...settings });

const usable = computed(() => (columns.value ?? []).filter(({ role }) => role !== 'id' && role !== 'group'));
const named = computed(() => usable.value.filter(standsAlone));
const names = computed(() => named.value.map(({ name }) => name));
const numeric = computed(() => named.value.flatMap(({ name, type }) => (type === 'numeric' ? name : [])));
const sites = computed(() => (dividing.value ?? []).filter(({ values }) => values));
const blocks = computed(() => new Set(usable.value.filter(({ role }) => role === 'feature').map(blockOf)));
const hasFamilies = computed(() => blocks.value.has('clinical') && blocks.value.size > 1);
const hasNetwork = computed(() => blocks.value.has('network') && blocks.value.has('measures'));

const design = ref(
  spec.leaveOut !== null ? 'sites' : spec.testWhere !== null || spec.testShare > 0 ? 'test' : 'folds',
);
watch(design, (now) =>
  change({
    leaveOut: now === 'sites' ? sites.value[0].name : null,
    ...(now !== 'test' && { testWhere: null, testShare: 0 }),
  }),
);
watch(
  () => dataset.id,
  () => (design.value = 'folds'),
);

const changed = computed(
  () =>
    [
      design.value !== 'folds',
      spec.baseline.length > 0 || spec.baselineScore !== null,
      spec.predictors.length + spec.keep.length > 0 || spec.family !== 'all',
      importedPicked.value,
    ].filter(Boolean).length,
);
const openAtFirst = changed.value > 0;
const valueOf = ({ target }: Event) => (target as HTMLSelectElement).value;
</script>

<template>
  <details class="card" :open="openAtFirst">
    <summary>
      Baseline, predictors and test set
      <span v-if="changed > 0" class="badge tone-info">{{ counted(changed, 'change') }}</span>
    </summary>
    <div class="stack choices">
      <div class="halves">
        <ColumnPicker
          label="Baseline columns"
          help="What a clinic has already, such as age and sex. The model is set against a logistic regression on these."
          :names="names"
          :model-value="spec.baseline"
          @update:model-value="change({ baseline: [...$event], baselineScore: null })"
        />
        <ColumnPicker
          label="Or an existing score"
          help="Such as a risk score in use today. Whether high or low means disease is learned from the training cases."
          :names="numeric"
          :model-value="spec.baselineScore === null ? [] : [spec.baselineScore]"
          @update:model-value="change({ baselineScore: $event.at(-1) ?? null, baseline: [] })"
        />
        <ColumnPicker
          label="Only these predictors"
          help="Left empty, the dataset’s features are used. The dataset does not change."
          :names="names"
          :model-value="spec.predictors"
          @update:model-value="change({ predictors: [...$event] })"
        />
        <ColumnPicker
          label="Always keep"
          help="Predictors that the model must use, such as age, whatever selection finds."
          :names="names"
          :model-value="spec.keep"
          @update:model-value="change({ keep: [...$event] })"
        />
        <label v-if="(hasFamilies || hasNetwork) && spec.predictors.length === 0" class="field">
          Kind of predictors
          <select :value="spec.family" @change="change({ family: valueOf($event) as Spec['family'] })">
            <option value="all">{{ hasFamilies ? 'Clinical and image' : 'All' }}</option>
            <template v-if="hasFamilies">
              <option value="clinical">Clinical only</option>
              <option value="image">Image only</option>
            </template>
            <template v-if="hasNetwork">
              <option value="named">Without the network</option>
              <option value="network">The network only</option>
            </template>
          </select>
        </label>
      </div>
      <div class="row wrap">
        <label class="row">
          Where is it tested?
          <select v-model="design">
            <option value="folds">
              {{ locked ? 'Cross-validation and the locked test set' : 'Cross-validation' }}
            </option>
            <option v-if="sites.length > 0" value="sites">Also each site held out in turn</option>
            <option v-if="!locked || design === 'test'" value="test">Also a test set</option>
          </select>
        </label>
        <select
          v-if="design === 'sites'"
          :value="spec.leaveOut"
          aria-label="Site column"
          @change="change({ leaveOut: valueOf($event) })"
        >
          <option v-for="{ name } in sites" :key="name" :value="name">{{ name }}</option>
        </select>
        <TestSetChoice
          v-if="design === 'test' && dividing"
          :columns="dividing"
          :model-value="spec"
          @update:model-value="change"
        />
      </div>
      <label class="row">
        <input
          type="checkbox"
          :checked="importedPicked"
          @change="call('experiments/setImportedPicked', { ...ofDataset(), picked: !importedPicked })"
        />
        <span>
          The labels that came with the file were picked, such as the hard or the typical cases.
          <span class="muted">They are then learned from, but only cases drawn at random are scored.</span>
        </span>
      </label>
    </div>
  </details>
</template>

<style scoped>
.choices {
  margin-top: 16px;
}
.halves {
  align-items: start;
}
</style>
