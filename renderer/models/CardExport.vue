<script setup lang="ts">
import type { Saved } from '@core/contract/channel';
import type { CardFormat } from '@core/contract/reports';
import { useToasts } from '../stores/toasts';

defineProps<{ save: (format: CardFormat) => Promise<Saved> }>();
const toasts = useToasts();
</script>

<template>
  <div class="row wrap">
    <button @click="toasts.saving(save('pdf'))">Save the card as PDF…</button>
    <button @click="toasts.saving(save('html'))">Save as a calculator…</button>
    <span class="small muted"
      >Each is one page, and holds no case. The calculator opens in any browser, offline.</span
    >
  </div>
</template>
