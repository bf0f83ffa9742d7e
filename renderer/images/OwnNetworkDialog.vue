<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ChosenFile } from '@core/contract/channel';
import { IMAGENET_NORMALISATION, networkSettings, parseLevels, type NetworkId } from '@core/data/network';
import { call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';

const { file } = defineProps<{ file: ChosenFile }>();
const emit = defineEmits<{ adopt: [network: NetworkId] }>();
const side = ref<number | ''>('');
const mean = ref(IMAGENET_NORMALISATION.mean.join(', '));
const sd = ref(IMAGENET_NORMALISATION.sd.join(', '));
const settings = computed(
  () =>
    networkSettings.safeParse({
      side: side.value || undefined,
      mean: parseLevels(mean.value),
      sd: parseLevels(sd.value),
    }).data,
);

async function adopt(): Promise<void> {
  if (settings.value)
    emit('adopt', await call('networks/adopt', { file: file.token, settings: settings.value }));
}
</script>

<template>
  <ModalDialog :title="file.name" confirm="Use this network" :disabled="!settings" :action="adopt">
    <p class="muted">
      Its makers say how pictures were prepared for it. Mean and SD are of red, green and blue, for levels
      from 0 to 1. These are ImageNet’s.
    </p>
    <label class="field"
      >Input size
      <input v-model.number="side" type="number" min="32" max="1024" placeholder="As the model says"
    /></label>
    <label class="field">Mean <input v-model="mean" /></label>
    <label class="field">Standard deviation <input v-model="sd" /></label>
    <NoticeBox v-if="!settings" tone="warning">
      The size must be from 32 to 1024 pixels. Mean and SD each take one number or three, and an SD is above
      0.
    </NoticeBox>
  </ModalDialog>
</template>
