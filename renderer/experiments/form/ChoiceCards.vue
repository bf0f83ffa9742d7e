<script setup lang="ts" generic="Key extends string">
import { useId } from 'vue';

defineProps<{ legend: string; choices: Readonly<Record<string, { title: string; help: string }>> }>();
const chosen = defineModel<Key>({ required: true });
const group = useId();
</script>

<template>
  <fieldset>
    <legend>{{ legend }}</legend>
    <label v-for="({ title, help }, key) in choices" :key="key" class="card">
      <input v-model="chosen" type="radio" :name="group" :value="key" />
      <strong>{{ title }}</strong>
      <span class="small muted">{{ help }}</span>
    </label>
  </fieldset>
</template>

<style scoped>
fieldset {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 12px;
  padding: 0;
  margin: 0;
  border: 0;
}
legend {
  padding: 0 0 6px;
  font-size: 13px;
  font-weight: 500;
}
label {
  display: grid;
  grid-template: auto 1fr / auto minmax(0, 1fr);
  gap: 4px 9px;
  padding: 14px;
  cursor: pointer;
}
label input[type] {
  margin-top: 2px;
}
label:has(:checked) {
  background: var(--accent-soft);
  border-color: var(--accent);
}
span {
  grid-column: 1 / -1;
}
</style>
