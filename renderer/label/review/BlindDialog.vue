<script setup lang="ts">
import { ref } from 'vue';
import type { ReaderBasis } from '@core/labelling/sources';
import { formatCount } from '@core/wording';
import { call } from '../../api/client';
import ModalDialog from '../../components/ModalDialog.vue';
import BasisField from '../BasisField.vue';
import { useLabelContext } from '../context';

const { most } = defineProps<{ most: number; readBefore: boolean }>();
const { datasetId } = useLabelContext();
const USUAL_CASES = 50;
const reader = ref('');
const cases = ref(Math.min(USUAL_CASES, most));

const sameCases = ref(true);
const basis = ref<ReaderBasis>('clinical');

const start = () =>
  call('review/startBlind', {
    datasetId,
    reader: reader.value,
    basis: basis.value,
    cases: cases.value,
    sameCases: sameCases.value,
  });
</script>

<template>
  <ModalDialog title="Start a blind second read" confirm="Start" :disabled="!reader.trim()" :action="start">
    <p>
      Until the read is finished, the app shows only its cases, with no other label, note, id or metadata. It
      stays that way if the app is restarted.
    </p>
    <label class="field">Second reader<input v-model="reader" maxlength="200" autofocus /></label>
    <label class="field"
      >Cases to read<input v-model.number="cases" type="number" min="1" :max="most" required /><small
        >Drawn at random from up to {{ formatCount(most) }}.</small
      ></label
    >
    <label v-if="readBefore" class="row"
      ><input v-model="sameCases" type="checkbox" />Begin with the cases that others have read again</label
    >
    <BasisField v-model="basis" />
  </ModalDialog>
</template>
