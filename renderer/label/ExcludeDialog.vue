<script setup lang="ts">
import type { Verdict } from '@core/contract/labels';
import TextPrompt from '../components/TextPrompt.vue';

defineProps<{ what: string }>();
defineEmits<{ give: [verdict: Verdict] }>();
</script>

<template>
  <TextPrompt
    :title="`Exclude ${what}`"
    label="Reason"
    confirm="Exclude"
    @submit="(reason) => $emit('give', { state: 'excluded', reason })"
  >
    <p>
      No model learns from an excluded case or is scored on it. Reports count exclusions by their reason, such
      as "out of focus".
    </p>
  </TextPrompt>
</template>
