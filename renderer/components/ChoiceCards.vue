<script setup lang="ts" generic="Key extends string">
import { useId } from 'vue';

defineProps<{ legend: string; choices: readonly { key: Key; title: string; help: string }[] }>();
const chosen = defineModel<Key>({ required: true });
const name = useId();
</script>

<template>
  <fieldset>
    <legend>{{ legend }}</legend>
    <label v-for="choice in choices" :key="choice.key" class="card">
      <input v-model="chosen" type="radio" :name="name" :value="choice.key" />
      <span
        ><strong>{{ choice.title }}</strong
        ><br /><span class="small muted">{{ choice.help }}</span></span
      >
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
  padding: 0 0 8px;
  font-weight: 600;
}
label {
  display: flex;
  gap: 10px;
  padding: 12px 14px;
  cursor: pointer;
}
label:has(:checked) {
  background: var(--accent-soft);
  border-color: var(--accent);
}
label > input[type='radio'] {
  margin-top: 2px;
}
</style>
