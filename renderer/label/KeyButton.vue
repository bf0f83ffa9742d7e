<script setup lang="ts">
defineProps<{ shortcut?: string }>();
const ARIA_NAMES: Record<string, string> = { '←': 'ArrowLeft', '→': 'ArrowRight' };
</script>

<template>
  <button type="button" :aria-keyshortcuts="shortcut && (ARIA_NAMES[shortcut] ?? shortcut)">
    <kbd v-if="shortcut" aria-hidden="true">{{ shortcut }}</kbd><slot />
  </button>
</template>

<style scoped>
button {
  max-width: 260px;
  padding: 0 10px 0 7px;
}
</style>
