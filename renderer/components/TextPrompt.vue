<script setup lang="ts">
import { ref } from 'vue';
import ModalDialog from './ModalDialog.vue';

const { initial = '' } = defineProps<{ title: string; label: string; confirm: string; initial?: string }>();
defineEmits<{ submit: [text: string] }>();
const text = ref(initial);
</script>

<template>
  <ModalDialog
    :title="title"
    :confirm="confirm"
    :disabled="!text.trim()"
    @confirm="$emit('submit', text.trim())"
  >
    <slot />
    <label class="field">{{ label }}<input v-model="text" maxlength="200" autofocus /></label>
  </ModalDialog>
</template>
