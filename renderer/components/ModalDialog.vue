<script setup lang="ts">
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue';
import { useFormAction } from '../api/action';
import NoticeBox from './NoticeBox.vue';

/** Open for as long as it is mounted. Enter confirms and Escape closes. */
const { confirm, danger, disabled, action } = defineProps<{
  title: string;
  confirm?: string;
  danger?: boolean;
  disabled?: boolean;
  wide?: boolean;
  /** Confirming waits for it, and the dialog stays open if it fails or gives false. */
  action?: () => Promise<unknown>;
  /** Shown in the dialog, as a toast would lie behind it. */
  problem?: string;
}>();
const emit = defineEmits<{ close: []; confirm: [] }>();
const dialog = useTemplateRef('dialog');
const heading = useId();
const cancel = useTemplateRef('cancel');
const form = useTemplateRef('form');
const [submit, busy, failure] = useFormAction(async () => {
  if (action && (await action()) === false) return;
  emit('confirm');
  emit('close');
});

onMounted(() => {
  dialog.value?.showModal();
  // With no field to take the focus, it would rest on Cancel. That is right only before something that cannot be undone.
  if (confirm && !danger && document.activeElement === cancel.value) form.value?.focus();
});
// Closing gives the focus back, which removing does not.
onBeforeUnmount(() => dialog.value?.close());
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-labelledby="heading" @close="emit('close')" @keydown.stop>
    <form
      ref="form"
      class="stack"
      :tabindex="confirm ? -1 : undefined"
      @submit.prevent="confirm && submit()"
      @keydown.enter.self.prevent="disabled || submit()"
    >
      <h2 :id="heading" class="large">{{ title }}</h2>
      <slot />
      <NoticeBox v-if="problem ?? failure" tone="danger">{{ problem ?? failure }}</NoticeBox>
      <div class="row end">
        <button ref="cancel" type="button" @click="dialog?.close()">
          {{ confirm ? 'Cancel' : 'Close' }}
        </button>
        <button v-if="confirm" :class="danger ? 'danger' : 'primary'" :disabled="disabled || busy">
          {{ confirm }}
        </button>
      </div>
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  width: 460px;
  padding: 22px;
  color: inherit;
  overflow-wrap: anywhere;
  background: var(--surface);
  border: 1px solid var(--line-strong);
  border-radius: var(--radius-large);
  box-shadow: var(--shadow);
}
form {
  outline: 0;
}
.wide {
  width: 760px;
}
dialog::backdrop {
  background: rgb(10 14 20 / 50%);
}
</style>
