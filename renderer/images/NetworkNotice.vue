<script setup lang="ts">
import { watchEffect } from 'vue';
import { isBuiltIn, type NetworkId } from '@core/data/network';
import { useFormAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';

/** Shows nothing while the network can be used. */
const { network } = defineProps<{ network: NetworkId }>();
/** Undefined until it is known. */
const usable = defineModel<boolean | undefined>('usable', { default: undefined });
const { data: status, error, loading, refresh } = useQuery('networks/status', () => ({ network }));
watchEffect(() => (usable.value = loading.value ? undefined : !error.value && !status.value?.problem));

const [choose, checking, refusal] = useFormAction(async () => {
  const chosen = await call('files/choose', { kind: isBuiltIn(network) ? 'weights' : 'network' });
  if (!chosen) return;
  await call('networks/provide', { network, file: chosen.token }).finally(refresh);
});
</script>

<template>
  <NoticeBox v-if="error ?? status?.problem" tone="warning">
    <p>{{ error ?? status?.problem }}</p>
    <p v-if="refusal" role="alert">{{ refusal }}</p>
    <div v-if="status?.needsFile">
      <button type="button" :disabled="checking" @click="choose">
        {{ isBuiltIn(network) ? 'Choose the weights’ folder…' : 'Choose the network’s file…' }}
      </button>
    </div>
  </NoticeBox>
</template>
