<script setup lang="ts">
import { Maximize, ZoomIn, ZoomOut } from '@lucide/vue';

const { step } = defineProps<{ step: number }>();
const emit = defineEmits<{ zoom: [factor: number]; fit: [] }>();
const BUTTONS = [
  { title: 'Zoom in', icon: ZoomIn, act: () => emit('zoom', step) },
  { title: 'Zoom out', icon: ZoomOut, act: () => emit('zoom', 1 / step) },
  { title: 'Fit to the window', icon: Maximize, act: () => emit('fit') },
];
</script>

<template>
  <button
    v-for="{ title, icon, act } in BUTTONS"
    :key="title"
    type="button"
    class="quiet icon"
    :aria-label="title"
    :title="title"
    @click="act"
  >
    <component :is="icon" :size="16" />
  </button>
</template>
