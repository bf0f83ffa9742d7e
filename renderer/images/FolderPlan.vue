<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { ImageSource } from '@core/contract/images';
import { linesByReason } from '@core/folders/file-names';
import type { FolderRole } from '@core/folders/folder-levels';
import { counted, listed } from '@core/wording';
import { useQuery } from '../api/query';
import ClassBar from '../components/ClassBar.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { classParts } from '../datasets/import-choices';
import FolderLevels from './FolderLevels.vue';

/**
 * What a folder would give, with the choices that it offers: the roles of its levels, and whether its own masks
 * are used. `chosen` is null while something is still to be chosen, and `request` adds these choices to it.
 */
const { chosen, hasOutlines, appendTo } = defineProps<{
  chosen: ImageSource | null;
  hasOutlines: boolean;
  appendTo?: number;
}>();
const levels = ref<FolderRole[]>();
const ownMasks = ref(true);
const hasMasks = ref(false);

const request = computed((): ImageSource | null => {
  if (!chosen) return null;
  const masks = chosen.masks ?? (hasMasks.value && ownMasks.value ? chosen.folder : undefined);
  return { ...chosen, levels: levels.value, masks: hasOutlines ? masks : undefined };
});
const {
  data: plan,
  error,
  loading,
} = useQuery('images/plan', () => request.value && { ...request.value, appendTo });
watch(plan, (found) => (hasMasks.value = Boolean(found?.masksFound.length)));
defineExpose({ plan, error, loading, request, forgetRoles: () => (levels.value = undefined) });
</script>

<template>
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <!-- A role that was refused stays on screen, to be changed again. -->
  <section v-if="plan && (!error || levels)" class="card stack" aria-label="What was found">
    <h2>{{ counted(plan.images, 'image') }}</h2>
    <ClassBar v-if="!error" :parts="classParts(plan)" />
    <FolderLevels
      v-if="plan.levels.length > 0"
      v-model="levels"
      :levels="plan.levels"
      :gives-classes="chosen?.labels === 'folders'"
    />
    <template v-if="plan.masksFound.length > 0">
      <label v-if="hasOutlines && !chosen?.masks" class="row">
        <input v-model="ownMasks" type="checkbox" />
        Measure within the {{ counted(plan.masksFound.length, 'mask') }} found in this folder
      </label>
      <p class="small muted">Masks, and so not cases: {{ listed(plan.masksFound, 3) }}.</p>
    </template>
    <NoticeBox v-if="plan.unreadable.length > 0" tone="warning">
      <strong>{{ counted(plan.unreadable.length, 'file') }} cannot be read, and will be left out.</strong>
      <p v-for="line in linesByReason(plan.unreadable)" :key="line">{{ line }}</p>
    </NoticeBox>
    <NoticeBox
      v-if="
        [plan.imagesWithoutRow, plan.rowsWithoutImage, plan.withoutMask, plan.warnings].some(
          ({ length }) => length > 0,
        )
      "
      tone="warning"
    >
      <p v-if="plan.imagesWithoutRow.length > 0">
        {{ counted(plan.imagesWithoutRow.length, 'image') }} without a row, left unlabelled:
        {{ listed(plan.imagesWithoutRow) }}.
      </p>
      <p v-if="plan.rowsWithoutImage.length > 0">
        {{ counted(plan.rowsWithoutImage.length, 'row') }} without an image:
        {{ listed(plan.rowsWithoutImage) }}.
      </p>
      <p v-if="plan.withoutMask.length > 0">
        {{ counted(plan.withoutMask.length, 'image') }} without a mask, outlined automatically:
        {{ listed(plan.withoutMask) }}.
      </p>
      <p v-for="warning in plan.warnings" :key="warning">{{ warning }}</p>
    </NoticeBox>
    <details v-if="plan.skipped.length > 0">
      <summary>{{ counted(plan.skipped.length, 'other file') }} passed over</summary>
      <p v-for="line in linesByReason(plan.skipped)" :key="line">{{ line }}</p>
    </details>
    <slot />
  </section>
</template>
