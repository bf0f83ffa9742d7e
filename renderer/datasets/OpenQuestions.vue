<script setup lang="ts">
import { computed } from 'vue';
import { correction } from '@core/changes/correction';
import type { OpenQuestion } from '@core/evidence/questions';
import type { ReadOptions } from '@core/formats/options';
import { counted } from '@core/wording';
import { useAction } from '../api/action';
import QuestionBox from './QuestionBox.vue';
import { provideCorrecting } from './correcting';

/** A stored dataset's questions, one at a time, as an answer may settle the next. Each answer is a change that can be undone. */
const { datasetId, questions = [] } = defineProps<{
  datasetId: number;
  questions?: readonly OpenQuestion[];
}>();
const { correct } = provideCorrecting(() => datasetId);
const [answer, busy] = useAction((options: ReadOptions) =>
  correct(correction.parse({ kind: 'answer', options })),
);

// Stored rows have labels and a history of their own, so they cannot be joined.
const first = computed(
  () =>
    questions[0] && {
      ...questions[0],
      answers: questions[0].answers.filter(({ options }) => !options.oneRowEach),
    },
);
</script>

<template>
  <QuestionBox v-if="first" :question="first" :busy="busy" @answer="answer">
    <p v-if="first.code === 'one-row-each'">If so, import the file again, and its rows are joined there.</p>
    <p v-if="questions.length > 1" class="small">
      {{ counted(questions.length - 1, 'more question follows', 'more questions follow') }}.
    </p>
  </QuestionBox>
</template>
