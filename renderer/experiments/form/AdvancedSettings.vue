<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Spec } from '@core/experiment/planning/spec';
import { OWN_CONTROLS, shownSettings } from '@core/report/sections/settings';
import type { StudyKindName } from '@core/studies/registry';
import { counted } from '@core/wording';
import SettingField from './SettingField.vue';

const { spec, study, changes } = defineProps<{ spec: Spec; changes: object; study?: StudyKindName }>();
const typed = defineModel<Partial<Spec>>({ required: true });
const names = computed(() => shownSettings(spec, study).filter((name) => !OWN_CONTROLS.includes(name)));
const changed = computed(() => names.value.filter((name) => name in changes).length);
const openAtFirst = changed.value > 0;
/** The fields are many, and would hold up the form's first view. */
const isWanted = ref(openAtFirst);
</script>

<template>
  <details class="card" :open="openAtFirst" @toggle="isWanted = true">
    <summary>
      Advanced <span v-if="changed > 0" class="badge tone-info">{{ counted(changed, 'change') }}</span>
    </summary>
    <div v-if="isWanted" class="cards">
      <slot />
      <SettingField
        v-for="name in names"
        :key="name"
        :name="name"
        :model-value="spec[name]"
        @update:model-value="typed = { ...typed, [name]: $event }"
      />
    </div>
    <button
      type="button"
      :disabled="changed === 0"
      @click="
        typed = Object.fromEntries(
          Object.entries(typed).filter(([name]) => !names.some((own) => own === name)),
        )
      "
    >
      Undo my changes
    </button>
  </details>
</template>

<style scoped>
.cards {
  grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
  margin: 16px 0;
}
</style>
