<script setup lang="ts">
import { presets } from '@core/experiment/planning/presets';
import type { Spec } from '@core/experiment/planning/spec';
import ChoiceCards from '../../components/ChoiceCards.vue';
import { choicesOf } from '../../components/choices';

const preset = defineModel<Spec['preset']>({ required: true });
const all = choicesOf(presets);
const isPaper = ({ key }: (typeof all)[number]) => presets[key].isPaper;
</script>

<template>
  <ChoiceCards v-model="preset" legend="Goal" :choices="all.filter((choice) => !isPaper(choice))" />
  <ChoiceCards v-model="preset" legend="Or follow a paper" :choices="all.filter(isPaper)" />
</template>
