<script setup lang="ts">
import { FileWarning } from '@lucide/vue';
import type { WorkspaceState } from '@core/contract/app';
import { call } from '../api/client';
import EmptyState from '../components/EmptyState.vue';

defineProps<{ workspace: WorkspaceState }>();
</script>

<template>
  <main>
    <h1 class="visually-hidden">Consilium</h1>
    <EmptyState :icon="FileWarning" title="The workspace cannot be opened">
      <p role="alert">{{ workspace.problem }}</p>
      <p class="small">{{ workspace.path }}</p>
      <template #actions>
        <button class="primary" @click="call('workspace/act', { action: 'open' })">Open a workspace…</button>
        <button @click="call('workspace/act', { action: 'restore' })">Restore a backup…</button>
        <button @click="call('workspace/act', { action: 'new' })">New workspace…</button>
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
</style>
