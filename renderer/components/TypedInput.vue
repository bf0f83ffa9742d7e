<script setup lang="ts">
/** An input that keeps what is being typed when its parent is drawn again, as it is when a preview arrives. */
const { value } = defineProps<{ value?: string | number }>();
defineEmits<{ change: [event: Event] }>();
</script>

<template>
  <input :value="value" @change="$emit('change', $event)" />
</template>
