<script setup lang="ts">
import { computed, ref, shallowRef, watch, watchEffect } from 'vue';
import type { ImageImport } from '@core/contract/images';
import { DINOV2 } from '@core/data/network';
import type { Description } from '@core/imaging/extractors';
import ChoiceCards from '../components/ChoiceCards.vue';
import NetworkPicker from './NetworkPicker.vue';

/** Undefined while it is not known whether the network can be used. */
const chosen = defineModel<Pick<ImageImport, 'describe' | 'network'>>();
const { ofSlides } = defineProps<{ ofSlides: boolean }>();
const descriptions = computed(
  () =>
    [
      { key: 'both', title: 'Both', help: 'A run says what the network adds to the named measures.' },
      { key: 'measures', title: 'Named measures', help: 'Quick, and each has a meaning.' },
      {
        key: 'network',
        title: 'A pretrained network',
        help: ofSlides ? 'Sees patterns that have no name.' : 'Finds crops and stray pictures too.',
      },
    ] as const,
);

const describe = ref<Description>('both');
const network = shallowRef(DINOV2);
const usable = ref<boolean>();
let gaveWay = false;

// The choice follows what can be done, and the notice says why.
watch(usable, (now) => {
  if (now === false) describe.value = 'measures';
  else if (now && describe.value === 'measures' && gaveWay) describe.value = 'both';
  if (now !== undefined) gaveWay = !now;
});
watchEffect(() => {
  if (describe.value === 'measures') chosen.value = { describe: 'measures' };
  else chosen.value = usable.value ? { describe: describe.value, network: network.value } : undefined;
});
</script>

<template>
  <ChoiceCards v-model="describe" legend="How are they described?" :choices="descriptions" />
  <NetworkPicker v-if="describe !== 'measures' || !usable" v-model="network" v-model:usable="usable" />
</template>
