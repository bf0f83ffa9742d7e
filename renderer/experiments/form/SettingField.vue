<script setup lang="ts">
import { computed, useId } from 'vue';
import { accepted } from '@core/accepted-values';
import { choiceHelp, isValidSetting, settingRule, valueTitle } from '@core/report/sections/settings';

const { name } = defineProps<{ name: string }>();
const value = defineModel<unknown>({ required: true });
const id = useId();
const rule = computed(() => settingRule(name));
const choices = computed(() => (rule.value.type === 'boolean' ? [true, false] : rule.value.enum));
const valid = computed(() => isValidSetting(name, value.value));

function read({ target }: Event): void {
  const text = (target as HTMLInputElement).value.trim().toLowerCase();
  value.value = text !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}
</script>

<template>
  <div class="field">
    <label :for="id">{{ rule.title }}</label>
    <select v-if="choices" :id="id" v-model="value" :aria-describedby="`${id}-help`">
      <option v-for="choice in choices" :key="String(choice)" :value="choice">
        {{ valueTitle(name, choice) }}
      </option>
    </select>
    <input
      v-else
      :id="id"
      :value="value"
      :aria-invalid="!valid"
      :aria-describedby="`${id}-help`"
      @change="read"
    />
    <small :id="`${id}-help`">
      <strong v-if="!valid" role="alert">Enter {{ accepted(rule) }}. </strong>
      {{ choiceHelp(name, value) ?? rule.description }}
    </small>
  </div>
</template>

<style scoped>
/* Clear of the form's foot when it takes the focus. */
input,
select {
  scroll-margin-bottom: 120px;
}
strong {
  color: var(--danger);
}
[aria-invalid='true'] {
  border-color: var(--danger);
}
</style>
