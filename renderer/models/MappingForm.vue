<script setup lang="ts">
import { reactive, watchEffect } from 'vue';
import type { ModelInfo } from '@core/contract/models';
import type { CaseMapping, Mismatch } from '@core/models/mapping';
import { counted } from '@core/wording';

/** Tells of the mapping once every column and class has an answer, and of none until then. */
const { mismatch } = defineProps<{ mismatch: Mismatch; model: ModelInfo }>();
const emit = defineEmits<{ settle: [mapping?: Pick<CaseMapping, 'columns' | 'classes'>] }>();
type Answer = string | null | undefined;
const columns = reactive(mismatch.absent.map((): Answer => undefined));
const classes = reactive(mismatch.unknownClasses.map((): Answer => undefined));

watchEffect(() => {
  const mapping: Pick<CaseMapping, 'columns' | 'classes'> = {
    columns: mismatch.absent.map((name, i) => [name, columns[i] ?? null]),
    classes: mismatch.unknownClasses.map(({ name }, i) => [name, classes[i] ?? null]),
  };
  emit('settle', [...columns, ...classes].includes(undefined) ? undefined : mapping);
});
</script>

<template>
  <section class="card stack" aria-label="Match the cases to the model">
    <h2>Match these cases to the model</h2>
    <p class="muted">
      Some of their names are not the model’s. Your answers stay with the result, as a caution.
    </p>
    <div class="halves">
      <label v-for="(name, i) in mismatch.absent" :key="`column ${name}`" class="field">
        The model’s column “{{ name }}”
        <select v-model="columns[i]">
          <option :value="undefined" disabled>Choose…</option>
          <option :value="null">Go on without it</option>
          <option v-for="spare in mismatch.spare" :key="spare" :value="spare">{{ spare }}</option>
        </select>
      </label>
      <label v-for="({ name, cases }, i) in mismatch.unknownClasses" :key="`class ${name}`" class="field">
        The class “{{ name }}” ({{ counted(cases, 'case') }})
        <select v-model="classes[i]">
          <option :value="undefined" disabled>Choose…</option>
          <option :value="null">Leave it out of the figures</option>
          <option
            v-for="one in model.eventByTime?.statuses ?? model.classes.map(({ name }) => name)"
            :key="one"
            :value="one"
          >
            {{ one }}
          </option>
        </select>
      </label>
    </div>
    <div v-if="columns.length + classes.length > 2" class="row">
      <button
        class="compact"
        @click="[columns, classes].forEach((all) => all.forEach((one, i) => (all[i] = one ?? null)))"
      >
        Leave out the rest
      </button>
    </div>
  </section>
</template>
