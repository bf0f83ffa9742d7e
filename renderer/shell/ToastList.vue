<script setup lang="ts">
import { X } from '@lucide/vue';
import { useToasts } from '../stores/toasts';

const store = useToasts();
</script>

<template>
  <section class="toasts" aria-label="Messages">
    <div
      v-for="toast in store.toasts"
      :key="toast.id"
      class="toast"
      :class="{ failed: toast.failed }"
      :role="toast.failed ? 'alert' : 'status'"
    >
      <span class="grow">{{ toast.text }}</span>
      <button v-if="toast.action" @click="(store.dismiss(toast.id), toast.action.run())">
        {{ toast.action.title }}
      </button>
      <button class="quiet icon" aria-label="Dismiss" @click="store.dismiss(toast.id)">
        <X :size="15" />
      </button>
    </div>
  </section>
</template>

<style scoped>
.toasts {
  position: fixed;
  right: 20px;
  bottom: 20px;
  z-index: 30;
  display: grid;
  gap: 8px;
  width: 420px;
}
.toast {
  display: flex;
  gap: 8px;
  align-items: center;
  padding: 8px 8px 8px 14px;
  overflow-wrap: anywhere;
  white-space: pre-line;
  background: var(--surface);
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  box-shadow: var(--shadow);
}
.failed {
  background: var(--danger-soft);
  border-color: var(--danger);
}
</style>
