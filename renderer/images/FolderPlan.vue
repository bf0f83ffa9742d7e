<script setup lang="ts">
import { linesByReason } from '@core/folders/file-names';
import type { FolderRole } from '@core/folders/folder-levels';
import type { ImagePlan } from '@core/folders/import-plan';
import { counted, listed } from '@core/wording';
import ClassBar from '../components/ClassBar.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { classParts } from '../datasets/import-choices';
import FolderLevels from './FolderLevels.vue';

/** What a folder would give. `offersMasks` says that masks found in it could be used. */
defineProps<{ plan?: ImagePlan; error?: string; givesClasses: boolean; offersMasks: boolean }>();
const levels = defineModel<FolderRole[]>('levels');
const ownMasks = defineModel<boolean>('ownMasks');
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
      :gives-classes="givesClasses"
    />
    <template v-if="plan.masksFound.length > 0">
      <label v-if="offersMasks" class="row">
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
