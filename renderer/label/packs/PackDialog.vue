<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import type { PackCase, SampleOf } from '@core/contract/packs';
import type { OfferedColumn } from '@core/labelling/packs/blind-columns';
import {
  MOST_INSTRUCTIONS,
  MOST_PACK_CASES,
  MOST_PACK_COLUMNS,
  ONLY_OVERVIEWS,
} from '@core/labelling/packs/pack';
import { QUEUE_TITLES } from '@core/labelling/sources';
import { clamp } from '@core/numbers';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ModalDialog from '../../components/ModalDialog.vue';
import { useDatasets } from '../../stores/datasets';
import { useToasts } from '../../stores/toasts';
import { OFFERED_QUEUES } from '../case/queue-words';
import { useLabelContext } from '../context';

/** Without `given` cases, it asks which. */
const { given } = defineProps<{ given?: readonly PackCase[] }>();
defineEmits<{ close: [] }>();
const { datasetId } = useLabelContext();
const dataset = useDatasets().byId(datasetId);
/** As many as the reader's screen shows. */
const USUAL_FEATURES = 100;
const USUAL_CASES = 50;
const SAMPLES: Record<SampleOf, string> = {
  labelled: 'A random sample of the labelled cases',
  unlabelled: 'A random sample of the unlabelled cases',
  all: 'A random sample of all cases',
};
const QUEUES = OFFERED_QUEUES.filter((queue) => queue !== 'random');

const source = ref<SampleOf | (typeof QUEUES)[number]>(dataset?.counts.labelled ? 'labelled' : 'all');
const wanted = ref(USUAL_CASES);
const count = computed(() => clamp(Math.floor(wanted.value) || 1, 1, MOST_PACK_CASES));
const queue = computed(() => QUEUES.find((name) => name === source.value));

const sample = useQuery('packs/sample', () =>
  given || queue.value ? null : { datasetId, among: source.value as SampleOf, count: count.value },
);
const queued = useQuery('labels/queue', () => (queue.value ? { datasetId, queue: queue.value } : null));
const loading = computed(() => sample.loading.value || queued.loading.value);
const error = computed(() => (queue.value ? queued : sample).error.value);

const picked = computed((): PackCase[] => {
  const from = queue.value;
  if (loading.value || error.value) return [];
  if (!from) return sample.data.value?.map((row) => ({ row, queue: 'random' })) ?? [];
  return queued.data.value?.cases.slice(0, count.value).map(({ row }) => ({ row, queue: from })) ?? [];
});
const cases = given ? shallowRef(given) : picked;

const title = ref('');
const instructions = ref('');
const blind = ref(true);
const ticked = ref<string[]>([]);

const { data: earlier } = useQuery('packs/sent', () => ({ datasetId }));
// The dataset's own name may tell what the cases are.
const usualTitle = computed(() => `Reading pack ${(earlier.value?.length ?? 0) + 1}`);
const { data: offered } = useQuery('packs/columns', () => ({ datasetId }));
const isBarred = ({ withheld, giveaway }: OfferedColumn) => (blind.value ? giveaway : withheld) !== null;
const columns = computed(() =>
  (offered.value ?? [])
    .filter((column) => ticked.value.includes(column.name) && !isBarred(column))
    .map(({ name }) => name),
);
watch(offered, (all = []) => {
  const features = all.filter(({ isFeature }) => isFeature && !dataset?.hasImages);
  ticked.value = features.slice(0, USUAL_FEATURES).map(({ name }) => name);
});

const obstacle = computed(() => {
  if (cases.value.length > MOST_PACK_CASES)
    return `A pack holds at most ${formatCount(MOST_PACK_CASES)} cases. Select fewer.`;
  if (columns.value.length > MOST_PACK_COLUMNS) return `A pack holds at most ${MOST_PACK_COLUMNS} columns.`;
  return offered.value && !dataset?.hasImages && columns.value.length === 0
    ? 'Tick at least one column for the reader to go by.'
    : undefined;
});

const made = ref<string | null>(null);

/** The dialog stays, to show the passphrase. */
async function save(): Promise<boolean> {
  const saved = await call('packs/save', {
    datasetId,
    title: title.value.trim() || usualTitle.value,
    instructions: instructions.value,
    blind: blind.value,
    columns: columns.value,
    cases: [...cases.value],
  });
  if (saved === null) return false;
  useToasts().say(`Saved ${saved}.`);
  made.value = (await call('packs/sent', { datasetId }))[0].passphrase;
  return false;
}
</script>

<template>
  <ModalDialog v-if="made" title="Pass on the passphrase" @close="$emit('close')">
    <p>The pack is encrypted. Your colleague needs this passphrase:</p>
    <p class="large passphrase" role="status">{{ made }}</p>
    <p class="muted">
      Send it another way than the file, such as by phone. It is also listed with the pack, under Review.
    </p>
  </ModalDialog>
  <ModalDialog
    v-else
    title="Send cases to a colleague"
    confirm="Save the pack…"
    wide
    :disabled="!offered || cases.length === 0 || obstacle !== undefined"
    :action="save"
    :problem="obstacle"
    @close="made || $emit('close')"
  >
    <p v-if="given">{{ counted(given.length, 'case') }}, in a new order and under neutral codes.</p>
    <div v-else class="halves">
      <label class="field"
        >Cases<select v-model="source">
          <option v-for="(words, among) in SAMPLES" :key="among" :value="among">{{ words }}</option>
          <option v-for="name in QUEUES" :key="name" :value="name">
            Queue: {{ QUEUE_TITLES[name] }}
          </option></select
        ><small>To pick cases by hand, select them in the Grid.</small></label
      >
      <label class="field"
        >How many<input
          v-model.number="wanted"
          type="number"
          min="1"
          :max="MOST_PACK_CASES"
          required
        /><small>{{
          error ?? (loading ? 'Choosing…' : `${counted(cases.length, 'case')} will go.`)
        }}</small></label
      >
    </div>
    <p v-if="useDatasets().byId(datasetId)?.origin.extractor?.tiling">{{ ONLY_OVERVIEWS }}</p>
    <label class="field">Title<input v-model="title" maxlength="200" :placeholder="usualTitle" /></label>
    <label class="field"
      >Instructions<textarea v-model="instructions" rows="2" :maxlength="MOST_INSTRUCTIONS" />
    </label>
    <label class="row"
      ><input v-model="blind" type="checkbox" /><span
        >Blind.
        <span class="muted">{{
          blind
            ? 'It holds none of our labels, notes, ids or file names, and no column that tells the label.'
            : 'Off: they will see our label, note and name for each case, so their reads will not count towards agreement.'
        }}</span></span
      ></label
    >
    <div v-if="offered?.length" class="stack tight">
      <div class="row">
        <span class="grow small">Columns that go with each case: {{ columns.length }}</span>
        <button type="button" class="compact" @click="ticked = []">Untick all</button>
      </div>
      <div class="card thirds scrolls columns" role="group" aria-label="Columns">
        <label v-for="column in offered" :key="column.name" class="row small">
          <input v-if="isBarred(column)" type="checkbox" disabled />
          <input v-else v-model="ticked" type="checkbox" :value="column.name" />
          <span
            >{{ column.name }}
            <span v-if="isBarred(column)" class="muted">({{ column.giveaway }})</span></span
          >
        </label>
      </div>
    </div>
    <p v-if="dataset?.hasImages" class="small muted">
      Images go without their outlines or camera data. Writing within a picture stays.
    </p>
  </ModalDialog>
</template>

<style scoped>
.passphrase {
  font-family: ui-monospace, monospace;
  user-select: all;
}
.columns {
  gap: 8px 12px;
  max-height: 130px;
  padding: 10px;
}
</style>
