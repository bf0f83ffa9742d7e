<script setup lang="ts">
import { Boxes, FileUp } from '@lucide/vue';
import { RouterLink, useRouter } from 'vue-router';
import { formatEstimate } from '@core/evaluation/wording';
import { counted } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ClassChip from '../components/ClassChip.vue';
import EmptyState from '../components/EmptyState.vue';
import PageHeader from '../components/PageHeader.vue';
import { formatTime } from '../format';

const router = useRouter();
const { data: models, error } = useQuery('models/list', () => undefined, ['models', 'datasets']);

const [importModel, importing] = useAction(async () => {
  const file = await call('files/choose', { kind: 'model' });
  if (!file) return;
  const { modelId } = await call('models/import', { file: file.token });
  await router.push(`/models/${modelId}`);
});
</script>

<template>
  <div class="page">
    <PageHeader :problem="error" title="Models">
      Apply a trained model to new cases, or test it on another centre’s.
      <template #actions
        ><button :disabled="importing" @click="importModel">
          <FileUp :size="16" />Import a model…
        </button></template
      >
    </PageHeader>
    <EmptyState v-if="models?.length === 0" class="card" :icon="Boxes" title="No saved models yet">
      Open a finished run and press Save model, or import a model file from a colleague.
      <template #actions
        ><RouterLink class="button primary" to="/experiments">Choose a run</RouterLink></template
      >
    </EmptyState>
    <div v-else class="cards">
      <RouterLink
        v-for="model in models"
        :key="model.id"
        :to="`/models/${model.id}`"
        class="card stack tight"
      >
        <h2 class="truncate" :title="model.name">{{ model.name }}</h2>
        <p class="muted truncate">
          {{ model.datasetName ?? 'Imported' }} · {{ counted(model.features.length, 'feature') }}
        </p>
        <div class="row wrap"><ClassChip v-for="one in model.classes" :key="one.name" v-bind="one" /></div>
        <p class="figure">
          {{ model.test ? 'Test set' : 'Cross-validated' }} AUC
          <span class="nowrap">{{ formatEstimate((model.test ?? model).metrics.auc, 'auc') }}</span>
          <span v-if="model.cautions.length > 0" class="badge tone-warning">{{
            counted(model.cautions.length, 'caution')
          }}</span>
        </p>
        <p class="small muted">{{ formatTime(model.createdAt) }}</p>
      </RouterLink>
    </div>
  </div>
</template>
