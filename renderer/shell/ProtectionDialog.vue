<script setup lang="ts">
import { computed, ref } from 'vue';
import { LEAST_PASSPHRASE_LENGTH, type Protection } from '@core/contract/app';
import { call } from '../api/client';
import ChoiceCards from '../components/ChoiceCards.vue';
import ModalDialog from '../components/ModalDialog.vue';
import { useToasts } from '../stores/toasts';

const { protection } = defineProps<{ protection: Protection | null }>();
const emit = defineEmits<{ answer: [decided: boolean] }>();

const CHOICES = [
  {
    key: 'encrypt',
    title: 'Encrypt with a passphrase',
    help: 'Whoever finds this computer or a backup cannot read the cases.',
  },
  {
    key: 'anonymous',
    title: 'The data are anonymous',
    help: 'Nothing in them, or in file names, could identify a person. They are stored unencrypted.',
  },
] as const;

// As things stood when the dialog opened.
const changing = protection === 'encrypted';
const mayDecline = !changing && protection !== 'anonymous';
const choice = ref<(typeof CHOICES)[number]['key']>('encrypt');
const passphrase = ref('');
const again = ref('');
const encrypting = computed(() => choice.value === 'encrypt');
const ready = computed(
  () => passphrase.value.length >= LEAST_PASSPHRASE_LENGTH && again.value === passphrase.value,
);
const working = ref(false);

async function decide(): Promise<boolean> {
  if (!encrypting.value) return call('workspace/stateAnonymous').then(() => true);
  working.value = true;
  const done = await call('workspace/setPassphrase', { passphrase: passphrase.value }).finally(
    () => (working.value = false),
  );
  if (done) useToasts().say(changing ? 'The passphrase is changed.' : 'The workspace is encrypted.');
  return done;
}
</script>

<template>
  <ModalDialog
    :title="changing ? 'Change the passphrase' : 'Protect this workspace'"
    :confirm="encrypting ? 'Save the recovery key…' : 'State that they are anonymous'"
    :disabled="encrypting && !ready"
    :action="decide"
    :wide="mayDecline"
    @confirm="emit('answer', true)"
    @close="emit('answer', false)"
  >
    <ChoiceCards
      v-if="mayDecline"
      v-model="choice"
      legend="How are your cases to be kept?"
      :choices="CHOICES"
    />
    <template v-if="encrypting">
      <label class="field">
        {{ changing ? 'New passphrase' : 'Passphrase' }}
        <input v-model="passphrase" type="password" autofocus />
        <small
          >At least {{ LEAST_PASSPHRASE_LENGTH }} characters. Four or five unrelated words are good.</small
        >
      </label>
      <label class="field">
        Type it again
        <input v-model="again" type="password" />
        <small v-if="!passphrase.startsWith(again)" role="status">The two are not the same.</small>
      </label>
      <p>
        Next you save a recovery key, which opens the workspace if you forget the passphrase. Keep it away
        from this computer, on a USB stick or on paper. <strong>If both are lost, nobody can open it.</strong>
      </p>
      <p v-if="changing" class="muted">
        The recovery key changes too. Earlier backups still need the old passphrase or the old key.
      </p>
      <p v-else-if="protection !== 'undecided'" class="muted">
        Backups that you made earlier stay unencrypted. Make a new one, and delete those.
      </p>
      <progress v-if="working" aria-label="Encrypting" />
    </template>
  </ModalDialog>
</template>
