<script setup lang="ts">
import { inject } from 'vue';
import { spansOf, type Text } from '@core/report/document';
import ClassChip from '../components/ClassChip.vue';
import { CASE_ROUTE } from './case-route';

defineProps<{ text: Text }>();
const caseRoute = inject(CASE_ROUTE, undefined);
</script>

<template>
  <template v-for="(span, index) in spansOf(text)" :key="index">
    <ClassChip v-if="span.colour !== undefined" :name="span.text" :colour="span.colour" />
    <RouterLink v-else-if="span.row !== undefined && caseRoute" :to="caseRoute(span.row)">{{
      span.text
    }}</RouterLink>
    <span v-else-if="span.tone" class="badge" :class="`tone-${span.tone}`">{{ span.text }}</span>
    <strong v-else-if="span.style === 'strong' || span.estimate">{{ span.text }}</strong>
    <small v-else-if="span.style === 'detail'" class="muted">{{ ` ${span.text}` }}</small>
    <template v-else>{{ span.text }}</template>
  </template>
</template>

<style scoped>
small {
  display: block;
  font-size: 12px;
  font-weight: 400;
}
</style>
