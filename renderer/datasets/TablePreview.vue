<script setup lang="ts">
import type { ReadOptions } from '@core/formats/options';
import type { ImportPreview } from '@core/tables/read-table';
import { counted } from '@core/wording';
import { withControls } from '../api/remedies';
import ClassBar from '../components/ClassBar.vue';
import NoticeBox from '../components/NoticeBox.vue';
import ImportColumns from './ImportColumns.vue';
import ImportSettings from './ImportSettings.vue';
import { classParts, withAnswer } from './import-choices';

/** What was understood of a table, with every guess open to change. */
defineProps<{ preview?: ImportPreview; error?: string; loading: boolean }>();
const options = defineModel<ReadOptions>({ required: true });
</script>

<template>
  <div class="preview">
    <div class="stack" :aria-busy="loading">
      <progress v-if="loading && !preview" aria-label="Reading the file" />
      <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
      <template v-else-if="preview">
        <NoticeBox v-for="question in preview.questions" :key="question.text" tone="warning">
          <strong>{{ question.text }}</strong>
          <div class="row wrap">
            <button
              v-for="answer in question.answers"
              :key="answer.text"
              :disabled="loading"
              @click="options = withAnswer(options, answer.options)"
            >
              {{ answer.text }}
            </button>
          </div>
          <label v-if="question.answers.some((answer) => 'allZero' in answer.options)" class="field">
            Or name their class
            <input
              @change="
                options = withAnswer(options, { allZero: ($event.target as HTMLInputElement).value.trim() })
              "
            />
          </label>
        </NoticeBox>
        <section class="card stack" aria-label="What was understood">
          <h2>
            {{ counted(preview.rows, 'row') }} ×
            {{ counted(preview.columns.length + preview.labelNames.length, 'column') }} ·
            {{ counted(preview.features, 'feature') }} · {{ counted(preview.missingCells, 'missing cell') }}
          </h2>
          <ClassBar :parts="classParts(preview)" />
        </section>
        <NoticeBox v-if="preview.warnings.length > 0">
          <p v-for="warning in preview.warnings" :key="warning.text">{{ withControls(warning) }}</p>
        </NoticeBox>
        <ImportColumns v-model="options" :preview="preview" />
      </template>
    </div>
    <ImportSettings v-model="options" :preview="preview" :failed="!!error" />
  </div>
</template>

<style scoped>
.preview {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 224px;
  gap: 16px;
  align-items: start;
}
[aria-busy='true'] {
  cursor: progress;
}
</style>
