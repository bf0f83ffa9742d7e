<script setup lang="ts">
import { BASIS_TITLES, readerBasis, type ReaderBasis } from '@core/labelling/sources';

const basis = defineModel<ReaderBasis>({ required: true });
</script>

<template>
  <label class="field"
    >Basis of the labels<select v-model="basis">
      <option v-for="one in readerBasis.options" :key="one" :value="one">{{ BASIS_TITLES[one] }}</option>
    </select></label
  >
</template>
