<script setup lang="ts">
import type { Question, ReadOptions } from '@core/formats/options';
import NoticeBox from '../components/NoticeBox.vue';

defineProps<{ question: Question; busy?: boolean }>();
defineEmits<{ answer: [options: ReadOptions] }>();
</script>

<template>
  <NoticeBox tone="warning" role="group" aria-label="Open question">
    <strong>{{ question.text }}</strong>
    <div class="row wrap">
      <button
        v-for="{ text, options } in question.answers"
        :key="text"
        type="button"
        :disabled="busy"
        @click="$emit('answer', options)"
      >
        {{ text }}
      </button>
    </div>
    <slot />
  </NoticeBox>
</template>
