<script setup lang="ts">
import { ref } from 'vue';
import type { ReadOptions } from '@core/formats/options';
import type { ImportPreview } from '@core/tables/read-table';
import { counted } from '@core/wording';
import { withControls } from '../api/remedies';
import ClassBar from '../components/ClassBar.vue';
import NoticeBox from '../components/NoticeBox.vue';
import ExampleRows from './ExampleRows.vue';
import IdentifierChoices from './IdentifierChoices.vue';
import ImportColumns from './ImportColumns.vue';
import ImportSettings from './ImportSettings.vue';
import QuestionBox from './QuestionBox.vue';
import { classParts, withAnswer } from './import-choices';

/** What was understood of a table, with every guess open to change. The slot stands in for the counts of its classes. */
defineProps<{ preview?: ImportPreview; error?: string; loading: boolean }>();
const options = defineModel<ReadOptions>({ required: true });
const answer = (more: ReadOptions) => (options.value = withAnswer(options.value, more));
function multiply(column: string, event: Event): void {
  const factor = (event.target as HTMLInputElement).valueAsNumber;
  if (factor > 0) answer({ scale: [[column, factor]] });
}
const unfolded = ref(false);
</script>

<template>
  <div class="stack" :aria-busy="loading">
    <progress v-if="loading && !preview" aria-label="Reading the file" />
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
    <template v-else-if="preview">
      <QuestionBox
        v-for="question in preview.questions"
        :key="question.text"
        :question="question"
        :busy="loading"
        @answer="answer"
      >
        <label v-if="question.answers.some((one) => 'allZero' in one.options)" class="field">
          Or name their class
          <input @change="answer({ allZero: ($event.target as HTMLInputElement).value.trim() })" />
        </label>
        <label v-if="question.converts" class="field">
          Or multiply its numbers by
          <input type="number" min="0" step="any" @change="multiply(question.converts, $event)" />
        </label>
      </QuestionBox>
      <slot :preview="preview" />
      <IdentifierChoices v-model="options" :preview="preview" />
      <NoticeBox v-if="preview.warnings.length > 0">
        <p v-for="warning in preview.warnings" :key="warning.text">
          {{ unfolded ? withControls(warning) : warning.text }}
        </p>
      </NoticeBox>
      <section class="card stack" aria-label="What was understood">
        <h2>
          {{ counted(preview.rows, 'row') }} ×
          {{ counted(preview.columns.length + preview.labelNames.length, 'column') }} ·
          {{ counted(preview.features, 'feature') }} · {{ counted(preview.missingCells, 'missing cell') }}
        </h2>
        <ClassBar v-if="!$slots.default" :parts="classParts(preview)" />
        <ExampleRows :preview="preview" />
      </section>
    </template>
    <details :open="unfolded || !!error" @toggle="unfolded = ($event.target as HTMLDetailsElement).open">
      <summary>Columns, and how the file is read</summary>
      <div class="settings">
        <div><ImportColumns v-if="preview && !error" v-model="options" :preview="preview" /></div>
        <ImportSettings v-model="options" :preview="preview" :failed="!!error" />
      </div>
    </details>
  </div>
</template>

<style scoped>
.settings {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 224px;
  gap: 16px;
  align-items: start;
  margin-top: 12px;
}
[aria-busy='true'] {
  cursor: progress;
}
</style>
