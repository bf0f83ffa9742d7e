<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import type { ApplicationInfo, CaseSource } from '@core/contract/models';
import type { CaseMapping, Mismatch } from '@core/models/mapping';
import { counted } from '@core/wording';
import { useFormAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import JobProgress from '../components/JobProgress.vue';
import ModalDialog from '../components/ModalDialog.vue';
import PageHeader from '../components/PageHeader.vue';
import { useJobs } from '../stores/jobs';
import ApplicationExport from './ApplicationExport.vue';
import ApplicationView from './ApplicationView.vue';
import MappingForm from './MappingForm.vue';
import SourceForm from './SourceForm.vue';

const { modelId } = defineProps<{ modelId: number }>();
const jobs = useJobs();
const { data: model, error } = useQuery('models/get', () => ({ modelId }));
const source = shallowRef<CaseSource>();
const application = shallowRef<ApplicationInfo>();
const mismatch = shallowRef<Mismatch>();
const mapping = shallowRef<Partial<CaseMapping>>();
const job = computed(() => jobs.jobs.findLast(({ title }) => title === `Applying ${model.value?.name}`));

const doubting = ref(false);
let replaces: number | undefined;

function choose(chosen?: CaseSource): void {
  source.value = chosen;
  replaces = undefined;
  refusal.value = mismatch.value = mapping.value = undefined;
}

const [apply, applying, refusal] = useFormAction(async () => {
  if (!source.value) return;
  const reply = await call('models/apply', {
    modelId,
    source: source.value,
    mapping: mapping.value,
    replaces,
  });
  replaces = undefined;
  if ('mismatch' in reply) mismatch.value = reply.mismatch;
  else application.value = reply;
});

async function takeAsNewPatients(): Promise<void> {
  mapping.value = { ...mapping.value, newPatients: true };
  replaces = application.value?.validation ? application.value.applicationId : undefined;
  application.value = undefined;
  await apply();
}
</script>

<template>
  <div class="page" :class="{ fill: application }">
    <PageHeader
      :problem="error ?? refusal"
      :title="application ? `Predictions for ${application.sourceName}` : 'Apply to new cases'"
      :back="{ title: model?.name ?? 'Model', to: `/models/${modelId}` }"
    >
      {{
        application
          ? `${counted(application.counts.all, 'case')}. ${application.validation ? 'This validation is kept under the model.' : 'They are not stored, so export what you want to keep.'}`
          : 'If the cases have labels, this is an external validation.'
      }}
      <template v-if="application" #actions>
        <button v-if="application.patientOverlap > 0 && !mapping?.newPatients" @click="doubting = true">
          Those ids are other patients
        </button>
        <button @click="application = undefined">Choose other cases</button>
        <ApplicationExport :application="application" />
      </template>
      <template v-else #actions
        ><button class="primary" :disabled="!source || applying || (mismatch && !mapping)" @click="apply">
          {{ applying ? 'Applying…' : 'Apply' }}
        </button></template
      >
    </PageHeader>
    <ModalDialog
      v-if="doubting"
      title="Are they other people?"
      confirm="Score them too"
      danger
      @confirm="takeAsNewPatients"
      @close="doubting = false"
    >
      <p>
        Say so only if these cases come from elsewhere, and share their ids by chance. If they are the
        training patients again, the figures will be too good. This validation is replaced; apply the model
        again to go back.
      </p>
    </ModalDialog>
    <section v-if="applying && job" class="card stack" aria-label="Progress">
      <JobProgress :job="job" />
      <p class="muted">Stay on this screen to see the predictions.</p>
    </section>
    <template v-if="model">
      <ApplicationView v-if="application" :application="application" :model="model" />
      <MappingForm
        v-if="mismatch"
        v-show="!application && !applying"
        :mismatch="mismatch"
        :model="model"
        @settle="mapping = $event"
      />
      <SourceForm v-show="!application && !applying" :model="model" @choose="choose" />
    </template>
  </div>
</template>
