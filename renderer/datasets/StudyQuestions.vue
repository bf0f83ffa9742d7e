<script setup lang="ts">
import { computed } from 'vue';
import type { OpenQuestion } from '@core/evidence/questions';
import type { ReadOptions } from '@core/formats/options';
import type { ImportPreview } from '@core/tables/read-table';
import { counted, listed } from '@core/wording';
import ClassBar from '../components/ClassBar.vue';
import TypedInput from '../components/TypedInput.vue';
import QuestionBox from './QuestionBox.vue';
import { classParts, withAnswer, withRole } from './import-choices';

/** The three questions of an import, answered already where the evidence is plain. */
const { preview } = defineProps<{ preview: ImportPreview; loading: boolean }>();
const options = defineModel<ReadOptions>({ required: true });

/** A wide table's other columns are found by name, under the folded settings. */
const MOST_LISTED = 100;
const shortList = (names: string[]) =>
  names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED / 2), ...names.slice(-MOST_LISTED / 2)] : names;
const withRoles = (...roles: string[]) =>
  preview.columns.flatMap(({ name, role }) => (roles.includes(role) ? name : []));
const allNames = computed(() => shortList(preview.columns.map(({ name }) => name)));
const asked = (...codes: OpenQuestion['code'][]) =>
  preview.open.filter(({ code }) => codes.includes(code)).slice(0, 2);
const change = (answer: ReadOptions) => (options.value = withAnswer(options.value, answer));
const chosen = (event: Event) => (event.target as HTMLSelectElement).value;

const patient = computed(() => preview.patients?.column ?? (preview.joined ? withRoles('id')[0] : ''));
const isFilled = computed(
  () =>
    options.value.fillDown?.findLast(([name]) => name === patient.value)?.[1] ??
    preview.warnings.some(({ remedies }) => remedies?.some(({ setting }) => setting === 'notFillDown')),
);
const mayBeFilled = computed(
  () => isFilled.value || preview.columns.some(({ name, missing }) => name === patient.value && missing > 0),
);

function setPatient(name: string): void {
  const fresh = {
    ...options.value,
    fillDown: undefined,
    nameStart: undefined,
    patientFrom: undefined,
    oneRowEach: undefined,
  };
  options.value = name ? withRole(fresh, preview, name, 'group') : { ...fresh, group: null };
}

function setOutcome(name: string): void {
  options.value = name
    ? withRole(options.value, preview, name, 'label')
    : { ...options.value, label: null, oneHot: undefined };
}

const outcome = computed(() => preview.labelNames.join(' + '));
const isCut = computed(
  () =>
    options.value.cutPoint !== undefined ||
    preview.questions.some(({ answers }) => 'cutPoint' in answers[0].options),
);
const leftOut = computed(() => withRoles('metadata', 'ignored'));
</script>

<template>
  <div class="thirds">
    <section class="card stack" aria-labelledby="who">
      <h2 id="who">Who is the patient?</h2>
      <select :value="patient" aria-labelledby="who" @change="setPatient(chosen($event))">
        <option value="">Each row is another person</option>
        <option v-for="name in new Set([patient || allNames[0], ...allNames])" :key="name">{{ name }}</option>
      </select>
      <p v-if="preview.patients" class="muted">
        {{ counted(preview.patients.count, 'patient or slide', 'patients or slides') }} in
        {{ counted(preview.rows, 'row') }}. The rows of each stay in one fold.
      </p>
      <label v-if="mayBeFilled" class="row">
        <input
          type="checkbox"
          :checked="isFilled"
          @change="change({ group: patient, fillDown: [[patient, !isFilled]] })"
        />Typed on the first row only
      </label>
      <label v-if="patient" class="row">
        <input
          type="checkbox"
          :checked="preview.joined"
          @change="change({ oneRowEach: !preview.joined })"
        />One row for each patient
      </label>
      <QuestionBox
        v-for="one in asked('patient', 'one-row-each')"
        :key="one.text"
        :question="one"
        :busy="loading"
        @answer="change"
      />
    </section>

    <section class="card stack" aria-labelledby="what">
      <h2 id="what">What is the outcome?</h2>
      <select :value="outcome" aria-labelledby="what" @change="setOutcome(chosen($event))">
        <option value="">No labels yet</option>
        <option v-for="name in new Set([outcome || allNames[0], ...allNames])" :key="name">{{ name }}</option>
      </select>
      <label v-if="isCut" class="field">
        Cut at
        <TypedInput
          type="number"
          step="any"
          :value="options.cutPoint"
          @change="
            change({ cutPoint: chosen($event) ? Number(chosen($event)) : undefined, event: undefined })
          "
        />
      </label>
      <ClassBar :parts="classParts(preview)" />
      <div v-if="preview.event" class="field">
        <span>The event <span v-if="preview.event.guessed" class="badge tone-warning">a guess</span></span>
        <div class="row wrap" role="group" aria-label="The event">
          <button
            v-for="[name] in preview.classes"
            :key="name"
            class="compact"
            :aria-pressed="name === preview.event.name"
            @click="change({ event: name })"
          >
            {{ name }}
          </button>
        </div>
      </div>
      <p v-if="preview.followUp" class="muted">
        Follow-up is timed by “{{ preview.followUp.time }}”, so a run will predict the event within a time.
      </p>
      <select
        v-if="preview.classes.length > 2"
        value=""
        aria-label="A label that means not known"
        @change="change({ unlabelled: [chosen($event)] })"
      >
        <option value="">Mark a label as “not known”…</option>
        <option v-for="[name] in preview.classes" :key="name">{{ name }}</option>
      </select>
      <button
        v-if="options.unlabelled?.length"
        class="compact"
        @click="options = { ...options, unlabelled: undefined }"
      >
        Count {{ listed(options.unlabelled, 2) }} again
      </button>
    </section>

    <section class="card stack" aria-labelledby="when">
      <h2 id="when">What is known beforehand?</h2>
      <select
        value=""
        aria-label="Leave out a column"
        @change="change({ roles: [[chosen($event), 'metadata']] })"
      >
        <option value="">Leave out what comes later…</option>
        <option v-for="name in shortList(withRoles('feature'))" :key="name">{{ name }}</option>
      </select>
      <p class="muted">
        The model learns from {{ counted(preview.features, 'feature')
        }}<template v-if="leftOut.length > 0">, and not from {{ listed(leftOut, 5) }}</template
        >.
      </p>
      <QuestionBox
        v-for="one in asked('identifier', 'known-beforehand', 'missing-code')"
        :key="one.text"
        :question="one"
        :busy="loading"
        @answer="change"
      />
    </section>
  </div>
</template>

<style scoped>
.thirds :deep(button) {
  max-width: 100%;
  height: auto;
  min-height: 28px;
  white-space: normal;
}
</style>
