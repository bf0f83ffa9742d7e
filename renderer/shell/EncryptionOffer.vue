<script setup lang="ts">
import { ref } from 'vue';
import type { WorkspaceState } from '@core/contract/app';
import { useAction } from '../api/action';
import { askForProtection, call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';

defineProps<{ workspace: WorkspaceState }>();
/** Until the workspace is next opened. Putting off the passphrase does not put off the copies. */
const putOff = ref<WorkspaceState['protection']>();
const deleting = ref(false);
const settle = (how: 'encrypt' | 'delete') => call('workspace/settlePlainCopies', { how });
const [encryptCopies, busy] = useAction(() => settle('encrypt'));
</script>

<template>
  <section
    v-if="
      putOff !== workspace.protection &&
      (workspace.protection === 'inherited' || workspace.plainCopies.length > 0)
    "
    aria-label="Encryption"
  >
    <NoticeBox tone="warning">
      <div class="row">
        <template v-if="workspace.protection === 'inherited'">
          <p class="grow">This workspace is not encrypted. Anyone who gets its file can read every case.</p>
          <button @click="askForProtection">Protect it…</button>
        </template>
        <template v-else>
          <p class="grow">
            An upgrade left unencrypted cases beside this workspace, in
            {{ workspace.plainCopies.join(' and ') }}
          </p>
          <button :disabled="busy" @click="encryptCopies">Encrypt</button>
          <button :disabled="busy" @click="deleting = true">Delete…</button>
        </template>
        <button class="quiet" @click="putOff = workspace.protection">Not now</button>
      </div>
    </NoticeBox>
    <ModalDialog
      v-if="deleting"
      title="Delete what the upgrade left?"
      confirm="Delete"
      danger
      :action="() => settle('delete')"
      @close="deleting = false"
    >
      <p v-for="name in workspace.plainCopies" :key="name">{{ name }}</p>
      <p>Such a copy is the way back to an older version of Consilium. This cannot be undone.</p>
    </ModalDialog>
  </section>
</template>

<style scoped>
section {
  grid-column: 1 / -1;
  padding: 8px;
  border-bottom: 1px solid var(--line);
}
</style>
