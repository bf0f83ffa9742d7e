<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { answerProtection, askForProtection, onAppEvent } from './api/client';
import { useQuery } from './api/query';
import { openDropped, openImport } from './datasets/importing';
import CaseListDialog from './shell/CaseListDialog.vue';
import DisplacedWorkspace from './shell/DisplacedWorkspace.vue';
import EncryptionOffer from './shell/EncryptionOffer.vue';
import ProtectionDialog from './shell/ProtectionDialog.vue';
import SideBar from './shell/SideBar.vue';
import ToastList from './shell/ToastList.vue';
import UnlockScreen from './shell/UnlockScreen.vue';
import WorkspaceProblem from './shell/WorkspaceProblem.vue';
import { useCaseLists } from './stores/case-lists';
import { useToasts } from './stores/toasts';

const router = useRouter();
const toasts = useToasts();
const { data: workspace } = useQuery('workspace/state', () => undefined, ['workspace']);
const dragging = ref(false);

onAppEvent('navigate', ({ route }) => void router.push(route));
onAppEvent('opened', ({ file }) => void openImport(router, file));
onAppEvent('passphrase', () => workspace.value?.protection && !workspace.value.locked && askForProtection());
onAppEvent('message', ({ text, failed }) => (failed ? toasts.fail(text) : toasts.say(text)));
if (location.search === '?recovered')
  toasts.fail('The window stopped and was reopened. Everything that was shown as saved is safe.');

async function drop({ dataTransfer }: DragEvent): Promise<void> {
  dragging.value = false;
  await openDropped(router, [...(dataTransfer?.files ?? [])]);
}
</script>

<template>
  <UnlockScreen
    v-if="workspace?.locked"
    :key="workspace.locked.path"
    :file="workspace.locked"
    :can-go-back="Boolean(workspace.protection ?? workspace.problem)"
  />
  <WorkspaceProblem v-else-if="workspace?.problem" :workspace="workspace" />
  <div
    v-else-if="workspace"
    class="app"
    @dragenter="dragging = $event.dataTransfer?.types.includes('Files') ?? false"
  >
    <DisplacedWorkspace v-if="workspace.displaced" :workspace="workspace" />
    <EncryptionOffer v-else :workspace="workspace" />
    <SideBar :workspace="workspace" />
    <main>
      <RouterView :key="$route.path" />
    </main>
    <div v-if="dragging" class="drop" @dragover.prevent @dragleave="dragging = false" @drop.prevent="drop">
      {{
        $route.params.modelId
          ? 'Drop a photo or a slide to see what the model makes of it'
          : 'Drop a table or a folder of images to import it, or a workspace to open it'
      }}
    </div>
    <ProtectionDialog
      v-if="answerProtection"
      :protection="workspace.protection"
      @answer="answerProtection?.($event)"
    />
  </div>
  <CaseListDialog v-if="useCaseLists().waiting" />
  <ToastList />
</template>

<style scoped>
.app {
  display: grid;
  grid-template-columns: 208px minmax(0, 1fr);
  grid-template-rows: auto minmax(0, 1fr);
  height: 100vh;
}
aside,
main {
  grid-row: 2;
}
main {
  position: relative;
  overflow: auto;
}
.drop {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: grid;
  place-items: center;
  font-size: 20px;
  background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
  outline: 2px dashed var(--accent);
  outline-offset: -20px;
}
</style>
