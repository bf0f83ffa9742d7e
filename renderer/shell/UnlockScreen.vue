<script setup lang="ts">
import { Lock } from '@lucide/vue';
import { onMounted, ref, useTemplateRef } from 'vue';
import type { LockedFile } from '@core/contract/app';
import { useFormAction } from '../api/action';
import { call } from '../api/client';
import EmptyState from '../components/EmptyState.vue';
import NoticeBox from '../components/NoticeBox.vue';

defineProps<{ file: LockedFile; canGoBack: boolean }>();
const secret = ref('');
const remember = ref(false);
const field = useTemplateRef('field');
const [unlock, busy, problem] = useFormAction(() => {
  field.value?.select();
  return call('workspace/unlock', { secret: secret.value, remember: remember.value });
});
onMounted(() => field.value?.focus());
</script>

<template>
  <main>
    <h1 class="visually-hidden">Consilium</h1>
    <EmptyState :icon="Lock" :title="`${file.name} is locked`">
      <p class="small">{{ file.path }}</p>
      <form class="stack" @submit.prevent="unlock">
        <label class="field"
          >Passphrase or recovery key<input ref="field" v-model="secret" type="password"
        /></label>
        <label v-if="file.canRemember" class="row">
          <input v-model="remember" type="checkbox" />Remember it for whoever is signed in as me on this
          computer
        </label>
        <NoticeBox v-if="problem" tone="danger">{{ problem }}</NoticeBox>
        <button class="primary" :disabled="!secret || busy">Unlock</button>
      </form>
      <template #actions>
        <button v-if="canGoBack" class="quiet" @click="call('workspace/cancelUnlock')">Go back</button>
        <button class="quiet" @click="call('workspace/act', { action: 'open' })">Open another…</button>
        <button class="quiet" @click="call('workspace/act', { action: 'restore' })">Restore a backup…</button>
        <button class="quiet" @click="call('workspace/act', { action: 'new' })">New workspace…</button>
      </template>
    </EmptyState>
  </main>
</template>

<style scoped>
main {
  display: grid;
  place-items: center;
  height: 100vh;
}
form {
  width: 440px;
  margin: 12px auto 0;
  color: var(--text);
  text-align: start;
}
</style>
