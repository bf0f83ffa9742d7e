<script setup lang="ts">
const withIdentifiers = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="row">
    <input v-model="withIdentifiers" type="checkbox" />
    <span>
      Include ids, names, dates and notes.
      <span class="muted">{{
        withIdentifiers
          ? 'The file will identify patients, and is not encrypted.'
          : 'Without them, cases go by their row’s number.'
      }}</span>
    </span>
  </label>
</template>
