<script setup lang="ts">
import type { ApplicationInfo } from '@core/contract/models';
import { call } from '../api/client';
import MenuButton from '../components/MenuButton.vue';
import { SHEET_FORMATS } from '../format';
import ReportItems from '../reports/ReportItems.vue';
import { useCaseLists } from '../stores/case-lists';

defineProps<{ application: ApplicationInfo }>();
</script>

<template>
  <MenuButton title="Export">
    <ReportItems
      v-if="application.validation"
      :save="(format) => call('reports/saveValidation', { validationId: application.applicationId, format })"
    />
    <button
      v-for="(title, format) in SHEET_FORMATS"
      :key="format"
      @click="
        useCaseLists().offer((withIdentifiers) =>
          call('models/exportPredictions', {
            applicationId: application.applicationId,
            format,
            withIdentifiers,
          }),
        )
      "
    >
      Predictions as {{ title }}…
    </button>
  </MenuButton>
</template>
