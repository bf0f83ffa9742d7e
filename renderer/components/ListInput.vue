<script setup lang="ts">
import { X } from '@lucide/vue';
import { ref, useId } from 'vue';

/** Texts that are added one at a time, so that each may hold a comma. */
const { items = [] } = defineProps<{ label: string; items?: readonly string[]; example?: string }>();
const emit = defineEmits<{ change: [items: string[]] }>();
const [typed, inputId] = [ref(''), useId()];

function add(event: Event): void {
  const item = typed.value.trim();
  typed.value = '';
  if (item === '') return;
  event.preventDefault();
  if (!items.includes(item)) emit('change', [...items, item]);
}
</script>

<template>
  <div class="field">
    <label :for="inputId">{{ label }}</label>
    <div class="items">
      <button
        v-for="item in items"
        :key="item"
        type="button"
        class="compact"
        :aria-label="`Take out ${item}`"
        @click="
          emit(
            'change',
            items.filter((other) => other !== item),
          )
        "
      >
        {{ item }}<X :size="12" />
      </button>
      <input
        :id="inputId"
        v-model="typed"
        :placeholder="`${example ?? 'One more'}, then Enter`"
        @keydown.enter="add"
        @blur="add"
      />
    </div>
    <slot />
  </div>
</template>

<style scoped>
.items {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  align-items: center;
}
input {
  flex: 1 1 150px;
  min-width: 0;
}
</style>
