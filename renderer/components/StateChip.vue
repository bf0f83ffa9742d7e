<script setup lang="ts">
import { computed } from 'vue';
import type { ClassInfo, DatasetLine } from '@core/contract/datasets';
import { shortNames } from '@core/labelling/short-names';
import ClassChip from './ClassChip.vue';

/** A case's class or state. An accepted suggestion never looks like a diagnosis. */
const { label, classes, whole } = defineProps<{
  label: Pick<DatasetLine, 'state' | 'classId' | 'accepted'>;
  classes: readonly ClassInfo[];
  /** There is room for a long name. */
  whole?: boolean;
}>();
const index = computed(() => classes.findIndex(({ id }) => id === label.classId));
const info = computed((): ClassInfo | undefined => classes[index.value]);
const name = computed(() =>
  whole ? info.value?.name : shortNames(classes.map((one) => one.name))[index.value],
);
</script>

<template>
  <span class="label" :title="info?.name">
    <ClassChip :name="name ?? label.state" :colour="info?.colour" :wrap="whole" />
    <span v-if="label.accepted" class="badge tone-warning" title="An accepted suggestion">suggested</span>
  </span>
</template>

<style scoped>
.label {
  display: inline-flex;
  gap: 6px;
  align-items: center;
  min-width: 0;
}
</style>
