<script setup lang="ts">
import { reactive, ref } from 'vue';
import { messageOf } from '@core/errors';
import { DETAIL_NAMES, DETAILS, LONGEST_DETAIL, type DetailName } from '@core/report/study-details';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';

const { datasetId } = defineProps<{ datasetId: number }>();
const { data: stored, error } = useQuery('reports/details', () => ({ datasetId }));
const typed = reactive<Partial<Record<DetailName, string>>>({});
const failure = ref<string>();

const store = () => call('reports/setDetails', { datasetId, details: { ...typed } });
/** Each field is kept as it is left, so that closing the dialog loses nothing. */
const keep = async () => (failure.value = await store().then(() => undefined, messageOf));
</script>

<template>
  <ModalDialog title="Study details" wide :problem="error ?? failure" @close="store">
    <p class="muted">
      What only you know. It is kept with the dataset as you go, and goes into every report and its TRIPOD+AI
      checklist.
    </p>
    <div v-if="stored" class="stack scrolls fields">
      <label v-for="name in DETAIL_NAMES" :key="name" class="field">
        {{ DETAILS[name].title }}
        <small>{{ DETAILS[name].prompt }}</small>
        <textarea
          :value="typed[name] ?? stored[name]"
          rows="2"
          :maxlength="LONGEST_DETAIL"
          @input="typed[name] = ($event.target as HTMLTextAreaElement).value"
          @change="keep"
        />
      </label>
    </div>
  </ModalDialog>
</template>

<style scoped>
.fields {
  max-height: 58vh;
  padding: 4px;
}
</style>
