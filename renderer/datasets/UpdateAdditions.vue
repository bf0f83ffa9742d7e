<script setup lang="ts">
import { computed } from 'vue';
import type { UpdateChoices } from '@core/changes/update/choices';
import type { UpdatePreview } from '@core/changes/update/preview';
import { counted } from '@core/wording';
import { ROLE_NAMES, TYPE_NAMES } from './column-words';

/** The columns and classes that are new in a file. Each may be one of the dataset's own, under another name. */
const { plan } = defineProps<{ plan: UpdatePreview; ownClasses: readonly string[] }>();
const choices = defineModel<UpdateChoices>({ required: true });
const MOST_LISTED = 50;
const columns = computed(() => plan.newColumns.slice(0, MOST_LISTED));

function toggle(name: string): void {
  const skipped = new Set(choices.value.skippedColumns);
  if (!skipped.delete(name)) skipped.add(name);
  choices.value = { ...choices.value, skippedColumns: [...skipped] };
}

function readAs(list: 'classAs' | 'columnAs', name: string, own: string): void {
  const others = (choices.value[list] ?? []).filter(([one]) => one !== name);
  choices.value = { ...choices.value, [list]: own ? [...others, [name, own]] : others };
}
const chosen = (event: Event) => (event.target as HTMLSelectElement).value;
</script>

<template>
  <section
    v-if="columns.length > 0 || choices.columnAs?.length"
    class="card stack tight"
    aria-label="New columns"
  >
    <strong>New columns</strong>
    <div v-for="{ name, role, type, filled, taken } in columns" :key="name" class="row">
      <label class="row grow">
        <input type="checkbox" :checked="taken" @change="toggle(name)" />
        {{ name }}
        <span class="muted"
          >{{ TYPE_NAMES[type] }} · {{ ROLE_NAMES[role] }} · a value for {{ counted(filled, 'case') }}</span
        >
      </label>
      <select
        v-if="plan.absentColumns.length > 0"
        class="compact"
        :aria-label="`What ${name} is`"
        @change="readAs('columnAs', name, chosen($event))"
      >
        <option value="">A new column</option>
        <option v-for="own in plan.absentColumns.slice(0, 500)" :key="own" :value="own">
          The same as {{ own }}
        </option>
      </select>
    </div>
    <p v-if="plan.newColumns.length > MOST_LISTED" class="muted">
      And {{ counted(plan.newColumns.length - MOST_LISTED, 'more column') }}, which will be added.
    </p>
    <div v-for="[name, own] in choices.columnAs" :key="name" class="row">
      <span class="grow">{{ name }} is read as {{ own }}, now and in later files.</span>
      <button class="compact" @click="readAs('columnAs', name, '')">Keep apart</button>
    </div>
  </section>
  <section
    v-if="plan.newClasses.length > 0 || choices.classAs?.length"
    class="card stack tight"
    aria-label="New classes"
  >
    <strong>New classes</strong>
    <div v-for="[name, count] in plan.newClasses" :key="name" class="row">
      <span class="grow"
        >{{ name }} <span class="muted">{{ counted(count, 'case') }}</span></span
      >
      <select
        v-if="ownClasses.length > 0"
        class="compact"
        :aria-label="`What ${name} is`"
        @change="readAs('classAs', name, chosen($event))"
      >
        <option value="">A new class</option>
        <option v-for="own in ownClasses" :key="own" :value="own">The same as {{ own }}</option>
      </select>
    </div>
    <div v-for="[name, own] in choices.classAs" :key="name" class="row">
      <span class="grow">{{ name }} is read as {{ own }}, now and in later files.</span>
      <button class="compact" @click="readAs('classAs', name, '')">Keep apart</button>
    </div>
  </section>
</template>
