<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import { DINOV2 } from '@core/data/network';
import { counted } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import { useToasts } from '../stores/toasts';
import NetworkPicker from './NetworkPicker.vue';

const { dataset } = defineProps<{ dataset: DatasetInfo }>();
const asking = ref(false);
const toasts = useToasts();
const network = shallowRef(DINOV2);
const usable = ref<boolean>();

const [add, adding] = useAction(async () => {
  const { id, name } = dataset;
  await call('networks/addToDataset', { datasetId: id, network: network.value });
  toasts.say(`${name} now has the network’s features.`);
});
</script>

<template>
  <button :disabled="adding" @click="asking = true">Add a network’s features…</button>
  <ModalDialog
    v-if="asking"
    title="Add a network’s features"
    confirm="Add"
    :disabled="!usable"
    @confirm="add"
    @close="asking = false"
  >
    <p>
      A pretrained network describes {{ counted(dataset.rows, 'image') }} beside the named measures. Labels,
      outlines and earlier runs stay as they are. Pictures that prove to be crops of one photograph are kept
      in one fold.
    </p>
    <NetworkPicker v-model="network" v-model:usable="usable" />
  </ModalDialog>
</template>
