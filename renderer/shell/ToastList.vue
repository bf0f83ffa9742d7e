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
      class="toast row wrap end breaks"
      :class="{ failed: toast.failed }"
      :role="toast.failed ? 'alert' : 'status'"
    >
      <span>{{ toast.text }}</span>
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
  inset: anchor(--messages top, 20px) auto anchor(--messages bottom, 20px) 8px;
  z-index: 30;
  display: grid;
  gap: 8px;
  align-content: safe end;
  width: 192px;
  overflow-y: auto;
  font-size: 13px;
  pointer-events: none;
}
.toast {
  gap: 4px;
  padding: 8px 4px 4px 10px;
  pointer-events: auto;
  white-space: pre-line;
  background: var(--surface);
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
}
span {
  flex-basis: 100%;
  min-width: 0;
}
.failed {
  background: var(--danger-soft);
  border-color: var(--danger);
}
</style>
