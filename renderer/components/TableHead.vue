<script setup lang="ts">
/** `figures` head the right-aligned columns after `headings`. */
defineProps<{ headings: readonly string[]; figures?: readonly string[] }>();
</script>

<template>
  <thead>
    <tr>
      <th v-for="(heading, at) in headings" :key="at" scope="col">{{ heading }}</th>
      <th v-for="(heading, at) in figures" :key="at" scope="col" class="figure">{{ heading }}</th>
    </tr>
  </thead>
</template>
