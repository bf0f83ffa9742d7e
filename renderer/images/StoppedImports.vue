<script setup lang="ts">
import { useRouter } from 'vue-router';
import { counted } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';
import { openImport } from '../datasets/importing';

const router = useRouter();
const { data: stopped } = useQuery('images/stopped', () => undefined, ['datasets', 'workspace']);
</script>

<template>
  <NoticeBox v-for="{ folder, appendTo, slides } in stopped" :key="folder.token" tone="warning">
    <div class="row">
      <span class="grow">The import of {{ folder.name }} stopped after {{ counted(slides, 'slide') }}.</span>
      <button @click="openImport(router, folder, appendTo)">Go on…</button>
      <button class="quiet" @click="call('images/discardStopped', { folder: folder.token, appendTo })">
        Discard {{ counted(slides, 'measured slide') }}
      </button>
    </div>
  </NoticeBox>
</template>
