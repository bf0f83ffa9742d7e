<script setup lang="ts">
import { ref } from 'vue';
import ModalDialog from './ModalDialog.vue';

const { initial = '' } = defineProps<{ title: string; label: string; confirm: string; initial?: string }>();
const emit = defineEmits<{ close: []; submit: [text: string] }>();
const text = ref(initial);

function submit(): void {
  emit('submit', text.value.trim());
  emit('close');
}
</script>

<template>
  <ModalDialog
    :title="title"
    :confirm="confirm"
    :disabled="!text.trim()"
    @close="emit('close')"
    @confirm="submit"
  >
    <slot />
    <label class="field">{{ label }}<input v-model="text" maxlength="200" autofocus /></label>
  </ModalDialog>
</template>
