<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { ImageSource } from '@core/contract/images';
import { linesByReason } from '@core/folders/file-names';
import type { FolderRole } from '@core/folders/folder-levels';
import { counted, formatCount, listed } from '@core/wording';
import { useQuery } from '../api/query';
import ClassBar from '../components/ClassBar.vue';
import NoticeBox from '../components/NoticeBox.vue';
import TableHead from '../components/TableHead.vue';
import { classParts } from '../datasets/import-choices';

/**
 * What a folder would give, with the choices that it offers: the roles of its levels, and whether its own masks
 * are used. `chosen` is null while something is still to be chosen, and `request` adds these choices to it.
 */
const { chosen, hasOutlines, appendTo } = defineProps<{
  chosen: ImageSource | null;
  hasOutlines: boolean;
  appendTo?: number;
}>();
/** The roles once the user has changed one; until then the plan's guess is shown. */
const levels = ref<FolderRole[]>();
const ownMasks = ref(true);
const hasMasks = ref(false);
const patientIds = ref(true);

const request = computed((): ImageSource | null => {
  if (!chosen) return null;
  const masks = chosen.masks ?? (hasMasks.value && ownMasks.value ? chosen.folder : undefined);
  return {
    ...chosen,
    levels: levels.value,
    withoutPatientIds: !patientIds.value,
    masks: hasOutlines ? masks : undefined,
  };
});
const {
  data: plan,
  error,
  loading,
} = useQuery('images/plan', () => request.value && { ...request.value, appendTo });
watch(plan, (found) => (hasMasks.value = Boolean(found?.masksFound.length)));
const warnings = computed(() => {
  if (!plan.value) return [];
  const { imagesWithoutRow, rowsWithoutImage, withoutMask } = plan.value;
  const about = (names: readonly string[], noun: string, fault: string) =>
    names.length > 0 ? [`${counted(names.length, noun)} ${fault}: ${listed(names)}.`] : [];
  return [
    ...about(imagesWithoutRow, 'image', 'without a row, left unlabelled'),
    ...about(rowsWithoutImage, 'row', 'without an image'),
    ...about(withoutMask, 'image', 'without a mask, outlined automatically'),
    ...plan.value.warnings,
  ];
});

defineExpose({ plan, error, loading, request, forgetRoles: () => (levels.value = undefined) });

const ROLE_NAMES: Record<FolderRole, string> = {
  class: 'Class',
  group: 'Group (patient or slide)',
  metadata: 'Metadata',
  ignore: 'Ignore',
};

function setRole(level: number, event: Event): void {
  const chosen = (event.target as HTMLSelectElement).value as FolderRole;
  const isSingle = chosen === 'class' || chosen === 'group';
  const before = levels.value ?? plan.value?.levels.map(({ role }) => role);
  levels.value = before?.map((role, i) =>
    i === level ? chosen : isSingle && role === chosen ? 'ignore' : role,
  );
}
</script>

<template>
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <!-- A role that was refused stays on screen, to be changed again. -->
  <section v-if="plan && (!error || levels)" class="card stack" aria-label="What was found">
    <h2>{{ counted(plan.images, 'image') }}</h2>
    <ClassBar v-if="!error" :parts="classParts(plan)" />
    <table v-if="plan.levels.length > 0" aria-label="Folder levels">
      <TableHead :headings="['Folders', 'Role', 'Names']" />
      <tbody>
        <tr v-for="({ role, folders, examples }, i) in plan.levels" :key="i">
          <th scope="row">Level {{ i + 1 }}</th>
          <td>
            <select
              class="compact"
              :value="levels?.[i] ?? role"
              :aria-label="`Role of level ${i + 1}`"
              @change="setRole(i, $event)"
            >
              <template v-for="(title, key) in ROLE_NAMES" :key="key">
                <option v-if="chosen?.labels === 'folders' || key !== 'class'" :value="key">
                  {{ title }}
                </option>
              </template>
            </select>
          </td>
          <td class="muted truncate names">
            {{ examples.join(' · ') }}
            <template v-if="folders > examples.length"
              >and {{ formatCount(folders - examples.length) }} more</template
            >
          </td>
        </tr>
      </tbody>
    </table>
    <label v-if="plan.withPatientId > 0 || !patientIds" class="row">
      <input v-model="patientIds" type="checkbox" />
      Take the patient from each DICOM file’s patient id
    </label>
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
    <NoticeBox v-if="warnings.length > 0" tone="warning">
      <p v-for="warning in warnings" :key="warning">{{ warning }}</p>
    </NoticeBox>
    <details v-if="plan.skipped.length > 0">
      <summary>{{ counted(plan.skipped.length, 'other file') }} passed over</summary>
      <p v-for="line in linesByReason(plan.skipped)" :key="line">{{ line }}</p>
    </details>
    <slot />
  </section>
</template>

<style scoped>
.names {
  width: 65%;
  max-width: 0;
}
</style>
