<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import { namesCases } from '@core/data/dataset';
import { DAYS_IN, plainTime, timeUnit, unitOfTimes, type TimeUnit } from '@core/data/follow-up';
import type { Spec } from '@core/experiment/planning/spec';
import { counted } from '@core/wording';
import { useQuery } from '../../api/query';
import TypedInput from '../../components/TypedInput.vue';

/** "The event within … years". It is on from the start wherever a dataset has follow-up time. */
const { dataset, spec, keepsEarlier } = defineProps<{
  dataset: DatasetInfo;
  spec: Spec;
  keepsEarlier: boolean;
  censored?: number;
}>();
const typed = defineModel<Partial<Spec>>({ required: true });
const ofDataset = () => ({ datasetId: dataset.id });
const { data: offer, loading } = useQuery('experiments/followUp', ofDataset, ['datasets']);
const { data: columns } = useQuery('datasets/columns', ofDataset, ['datasets']);
// No run may start before it is known whether there is follow-up.
defineExpose({ loading });
const OFF = {
  time: null,
  since: null,
  eventTime: null,
  timeUnit: 'auto',
  horizon: null,
  competing: null,
} as const;
const change = (settings: Partial<Spec>) => (typed.value = { ...typed.value, ...settings });
const valueOf = ({ target }: Event) => (target as HTMLInputElement).value;

let isSettled = keepsEarlier;
watch(
  () => dataset.id,
  () => ((isSettled = false), change(OFF)),
);
watch(offer, (found) => {
  if (found && !isSettled) change(found);
  isSettled ||= Boolean(found);
});

const named = (...types: string[]) =>
  (columns.value ?? []).flatMap(({ name, type, role, info }) =>
    types.includes(type) && !info && !namesCases(role) ? name : [],
  );
/** Follow-up time that was not recognised has been left out of the features. */
const leftOut = computed(() =>
  columns.value?.findLast(({ name, role }) => role === 'metadata' && named('numeric', 'date').includes(name)),
);
const isDate = computed(() => named('date').includes(spec.time ?? ''));
const unit = computed(() => (spec.timeUnit === 'auto' ? 'days' : spec.timeUnit));
const chosenUnit = ref<TimeUnit>();
const shownUnit = computed(
  () => chosenUnit.value ?? plainTime(spec.horizon ?? 1, unit.value).unit ?? unit.value,
);
const amount = computed(() =>
  Number((((spec.horizon ?? 0) * DAYS_IN[unit.value]) / DAYS_IN[shownUnit.value]).toPrecision(3)),
);

function setHorizon(value: number, shown: TimeUnit, own = unit.value): void {
  const horizon = (value * DAYS_IN[shown]) / DAYS_IN[own];
  chosenUnit.value = shown;
  if (horizon > 0)
    change({
      timeUnit: own,
      horizon: own === 'days' ? Math.ceil(horizon - 0.5) : Number(horizon.toPrecision(6)),
    });
}

function setTime(time: string): void {
  const since = named('date').includes(time) ? named('date').find((name) => name !== time) : undefined;
  change({ time, since: since ?? null, eventTime: null });
  const own = unitOfTimes({ origin: {} }, { time, since: since ?? null }) ?? unit.value;
  setHorizon(amount.value || 5, amount.value ? shownUnit.value : 'years', own);
}
</script>

<template>
  <section v-if="offer || spec.time !== null" class="card stack" aria-label="Follow-up">
    <div class="row wrap">
      <label class="row">
        <input
          type="checkbox"
          role="switch"
          :checked="spec.time !== null"
          @change="change(spec.time === null && offer ? offer : OFF)"
        />
        Predict the event within
      </label>
      <template v-if="spec.time !== null">
        <TypedInput
          class="amount"
          type="number"
          min="0"
          step="any"
          aria-label="Horizon"
          :value="amount"
          @change="setHorizon(Number(valueOf($event)), shownUnit)"
        />
        <select
          :value="shownUnit"
          aria-label="Unit of the horizon"
          @change="setHorizon(amount, timeUnit.parse(valueOf($event)))"
        >
          <option v-for="one in timeUnit.options" :key="one">{{ one }}</option>
        </select>
      </template>
      <span v-else class="muted">a time</span>
    </div>
    <template v-if="spec.time !== null">
      <div class="row wrap">
        <label v-if="isDate" class="row">
          Followed from
          <select :value="spec.since" @change="change({ since: valueOf($event) })">
            <option v-for="name in named('date')" :key="name">{{ name }}</option>
          </select>
        </label>
        <label class="row">
          {{ isDate ? 'until' : 'Follow-up time is' }}
          <select :value="spec.time" @change="setTime(valueOf($event))">
            <option v-for="name in named('numeric', 'date')" :key="name">{{ name }}</option>
          </select>
        </label>
        <label v-if="isDate" class="row">
          or the event on
          <select :value="spec.eventTime ?? ''" @change="change({ eventTime: valueOf($event) || null })">
            <option value="">that same date</option>
            <option v-for="name in named('date')" :key="name">{{ name }}</option>
          </select>
        </label>
        <label v-else class="row">
          counted in
          <select :value="unit" @change="setHorizon(amount, shownUnit, timeUnit.parse(valueOf($event)))">
            <option v-for="one in timeUnit.options" :key="one">{{ one }}</option>
          </select>
        </label>
        <label v-if="dataset.classes.length > 2" class="row">
          Competing event
          <select :value="spec.competing ?? ''" @change="change({ competing: valueOf($event) || null })">
            <option value="">None</option>
            <option v-for="{ name } in dataset.classes" :key="name">{{ name }}</option>
          </select>
        </label>
      </div>
      <p v-if="censored" class="small muted">
        {{ counted(censored, 'patient was', 'patients were') }} followed for less than that, without the
        event. They count as unlabelled, and the others are weighted to stand for them.
      </p>
    </template>
  </section>
  <button
    v-else-if="leftOut && dataset.classes.length > 1"
    type="button"
    class="link small start"
    @click="setTime(leftOut.name)"
  >
    The outcome has a follow-up time…
  </button>
</template>

<style scoped>
.amount {
  width: 80px;
}
.start {
  align-self: start;
}
</style>
