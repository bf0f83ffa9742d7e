<script setup lang="ts">
import { computed } from 'vue';
import type { UpdateChoices } from '@core/changes/update/choices';
import type { UpdatePreview } from '@core/changes/update/preview';
import { counted } from '@core/wording';
import { ROLE_NAMES, TYPE_NAMES } from './column-words';
import { toggled, withEntries } from './import-choices';

/** The columns and classes that are new in a file. Each may be one of the dataset's own, under another name. */
const { plan, ownClasses } = defineProps<{ plan?: UpdatePreview; ownClasses: readonly string[] }>();
const choices = defineModel<UpdateChoices>({ required: true });
const MOST_LISTED = 50;

const columns = computed(() => ({
  title: 'New columns',
  noun: 'column' as const,
  own: plan?.absentColumns.slice(0, 500) ?? [],
  items: (plan?.newColumns ?? []).slice(0, MOST_LISTED).map(({ name, role, type, filled, taken }) => {
    const about = `${TYPE_NAMES[type]} · ${ROLE_NAMES[role]} · a value for ${counted(filled, 'case')}`;
    return { name, about, taken };
  }),
}));
const classes = computed(() => ({
  title: 'New classes',
  noun: 'class' as const,
  own: ownClasses,
  items: (plan?.newClasses ?? []).map(([name, count]) => ({
    name,
    about: counted(count, 'case'),
    taken: true,
  })),
}));

function toggle(name: string): void {
  choices.value = { ...choices.value, skippedColumns: toggled(choices.value.skippedColumns, name) };
}

function readAs(noun: 'class' | 'column', name: string, own: string): void {
  const list = `${noun}As` as const;
  choices.value = { ...choices.value, [list]: withEntries(choices.value[list], name, own ? [own] : []) };
}
</script>

<template>
  <template v-for="{ title, noun, own, items } in [columns, classes]" :key="noun">
    <section
      v-if="items.length > 0 || choices[`${noun}As`]?.length"
      class="card stack tight"
      :aria-label="title"
    >
      <strong>{{ title }}</strong>
      <div v-for="{ name, about, taken } in items" :key="name" class="row">
        <label class="row grow">
          <input v-if="noun === 'column'" type="checkbox" :checked="taken" @change="toggle(name)" />
          {{ name }} <span class="muted">{{ about }}</span>
        </label>
        <select
          v-if="own.length > 0"
          class="compact"
          :aria-label="`What ${name} is`"
          @change="readAs(noun, name, ($event.target as HTMLSelectElement).value)"
        >
          <option value="">A new {{ noun }}</option>
          <option v-for="one in own" :key="one" :value="one">The same as {{ one }}</option>
        </select>
      </div>
      <p v-if="noun === 'column' && plan && plan.newColumns.length > MOST_LISTED" class="muted">
        And {{ counted(plan.newColumns.length - MOST_LISTED, 'more column') }}, which will be added.
      </p>
      <div v-for="[name, known] in choices[`${noun}As`]" :key="name" class="row">
        <span class="grow">{{ name }} is read as {{ known }}, now and in later files.</span>
        <button class="compact" @click="readAs(noun, name, '')">Keep apart</button>
      </div>
    </section>
  </template>
</template>
