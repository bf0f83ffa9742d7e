<script setup lang="ts">
import { ref } from 'vue';
import { counted, listed } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { useToasts } from '../stores/toasts';

/** Erases the patients of some cases, or deletes some columns. */
const {
  datasetId,
  rows = [],
  columns = [],
} = defineProps<{ datasetId: number; rows?: number[]; columns?: string[] }>();
const request = () => ({ datasetId, rows: [...rows], columns: [...columns] });
const { data: preview, error } = useQuery('datasets/erasure', request);
const deleteModels = ref(true);

async function erase(): Promise<void> {
  const { summary } = await call('datasets/erase', { ...request(), deleteModels: deleteModels.value });
  useToasts().say(summary);
}
</script>

<template>
  <ModalDialog
    :title="
      columns.length > 0
        ? `Delete ${listed(columns, 3)} for good?`
        : `Erase ${counted(preview?.patients ?? 1, 'patient')}?`
    "
    :confirm="columns.length > 0 ? 'Delete for good' : 'Erase for good'"
    danger
    :disabled="!preview"
    :action="erase"
    :problem="error"
  >
    <template v-if="preview">
      <p v-if="columns.length > 0">
        The values go from every version of the dataset, and later files’ are not stored. This cannot be
        undone.
      </p>
      <p v-else>
        The values, images, labels and notes of their {{ counted(preview.cases, 'case') }} ({{
          preview.names.join(', ')
        }}{{ preview.cases > preview.names.length ? ', …' : '' }}) go from every version of the dataset, and
        from stored predictions. This cannot be undone.
      </p>
      <label v-if="preview.models.length > 0" class="row">
        <input v-model="deleteModels" type="checkbox" />
        <span
          >Delete the saved models that learned from them:
          {{ listed(preview.models.map(({ name }) => name)) }}.
          <span v-if="!deleteModels" class="muted"
            >A model that is kept may still hold their values.</span
          ></span
        >
      </label>
      <NoticeBox v-if="preview.packs.length > 0"
        >They were in {{ listed(preview.packs) }}. Ask the readers to delete those.</NoticeBox
      >
      <p class="muted">
        Backups, exports, other datasets and your original files stay as they are.
        <template v-if="rows.length > 0"
          >An update from a file that still has them would bring them back.</template
        >
      </p>
    </template>
  </ModalDialog>
</template>
