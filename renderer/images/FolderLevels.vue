<script setup lang="ts">
import type { FolderRole } from '@core/folders/folder-levels';
import type { PlannedLevel } from '@core/folders/import-plan';
import { formatCount } from '@core/wording';
import TableHead from '../components/TableHead.vue';

/** The model holds the roles once the user has changed one; until then the plan's guess is shown. */
const { levels } = defineProps<{ levels: readonly PlannedLevel[]; givesClasses: boolean }>();
const roles = defineModel<FolderRole[]>();

const ROLE_NAMES: Record<FolderRole, string> = {
  class: 'Class',
  group: 'Group (patient or slide)',
  metadata: 'Metadata',
  ignore: 'Ignore',
};

function setRole(level: number, event: Event): void {
  const chosen = (event.target as HTMLSelectElement).value as FolderRole;
  const isSingle = chosen === 'class' || chosen === 'group';
  const before = roles.value ?? levels.map(({ role }) => role);
  roles.value = before.map((role, i) =>
    i === level ? chosen : isSingle && role === chosen ? 'ignore' : role,
  );
}
</script>

<template>
  <table aria-label="Folder levels">
    <TableHead :headings="['Folders', 'Role', 'Names']" />
    <tbody>
      <tr v-for="({ role, folders, examples }, i) in levels" :key="i">
        <th scope="row">Level {{ i + 1 }}</th>
        <td>
          <select
            class="compact"
            :value="roles?.[i] ?? role"
            :aria-label="`Role of level ${i + 1}`"
            @change="setRole(i, $event)"
          >
            <template v-for="(title, key) in ROLE_NAMES" :key="key">
              <option v-if="givesClasses || key !== 'class'" :value="key">{{ title }}</option>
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
</template>

<style scoped>
.names {
  width: 65%;
  max-width: 0;
}
</style>
