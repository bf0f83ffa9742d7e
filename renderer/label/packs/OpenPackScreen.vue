<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { useFormAction } from '../../api/action';
import { call } from '../../api/client';
import PageHeader from '../../components/PageHeader.vue';
import { useDatasets } from '../../stores/datasets';
import { choosePack } from './open-pack';

const { token } = defineProps<{ token: string }>();
const router = useRouter();
const datasets = useDatasets();

/** Set once the pack has asked for one. */
const passphrase = ref<string>();
const [open, opening, problem] = useFormAction(async () => {
  const opened = await call('packs/open', { file: token, passphrase: passphrase.value });
  if (!opened) return (passphrase.value = '');
  await datasets.refresh();
  await router.replace(`/label/${opened.datasetId}`);
});
void open();
</script>

<template>
  <div class="page">
    <PageHeader
      title="Open a reading pack"
      :back="{ title: 'Datasets', to: '/datasets' }"
      :problem="problem"
    />
    <form v-if="passphrase !== undefined" class="card stack" @submit.prevent="open">
      <label class="field"
        >Passphrase
        <input
          v-model="passphrase"
          maxlength="200"
          placeholder="XXXX-XXXX-XXXX-XXXX-XXXX"
          autofocus
          required
        />
        <small>The pack is encrypted. Whoever sent it has the passphrase.</small>
      </label>
      <div><button class="primary" :disabled="opening">Open</button></div>
    </form>
    <div v-else-if="problem"><button @click="choosePack(router)">Choose another file…</button></div>
    <p v-else class="muted">Opening…</p>
  </div>
</template>
