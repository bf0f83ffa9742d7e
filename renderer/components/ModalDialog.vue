<script setup lang="ts">
import { onMounted, useId, useTemplateRef } from 'vue';

/** Open for as long as it is mounted. Enter confirms and Escape closes. */
defineProps<{ title: string; confirm?: string; danger?: boolean; disabled?: boolean; wide?: boolean }>();
const emit = defineEmits<{ close: []; confirm: [] }>();
const dialog = useTemplateRef('dialog');
const heading = useId();
onMounted(() => dialog.value?.showModal());
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-labelledby="heading" @close="emit('close')" @keydown.stop>
    <form class="stack" @submit.prevent="emit('confirm')">
      <h2 :id="heading">{{ title }}</h2>
      <slot />
      <div class="row end">
        <button type="button" @click="dialog?.close()">{{ confirm ? 'Cancel' : 'Close' }}</button>
        <button v-if="confirm" :class="danger ? 'danger' : 'primary'" :disabled="disabled">
          {{ confirm }}
        </button>
      </div>
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  width: 460px;
  padding: 22px;
  color: inherit;
  overflow-wrap: anywhere;
  background: var(--surface);
  border: 1px solid var(--line-strong);
  border-radius: var(--radius-large);
  box-shadow: var(--shadow);
}
.wide {
  width: 760px;
}
dialog::backdrop {
  background: rgb(10 14 20 / 50%);
}
h2 {
  font-size: 17px;
}
</style>
