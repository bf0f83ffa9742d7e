<script setup lang="ts">
import { estimateCell } from '@core/report/sections/cells';
import { formatCount } from '@core/wording';
import { useQuery } from '../api/query';
import TableCard from '../components/TableCard.vue';
import TextSpans from '../document/TextSpans.vue';
import { formatTime } from '../format';

/** Of one model, or of all. It shows nothing while there are none. */
const { modelId, pageSize } = defineProps<{ modelId?: number; pageSize?: number }>();
const { data: validations } = useQuery('models/validations', () => ({ modelId }), ['models', 'datasets']);
const SHOWN = ['auc', 'sensitivity', 'specificity'] as const;
</script>

<template>
  <TableCard
    v-if="validations?.length"
    title="External validations"
    :headings="['Tested on', ...(modelId ? [] : ['Model']), 'Date']"
    :figures="['Cases', 'AUC', 'Sensitivity', 'Specificity', 'Cautions']"
    :items="validations"
    :page-size="pageSize"
  >
    <template #default="{ item }">
      <th scope="row">
        <RouterLink :to="`/models/${item.modelId}/validations/${item.id}`">{{ item.sourceName }}</RouterLink>
      </th>
      <td v-if="!modelId" class="truncate">{{ item.modelName }}</td>
      <td>{{ formatTime(item.createdAt) }}</td>
      <td class="figure">{{ formatCount(item.cases) }}</td>
      <td v-for="name in SHOWN" :key="name" class="figure">
        <TextSpans :text="estimateCell(item.metrics[name], name)" />
      </td>
      <td class="figure">{{ item.cautions }}</td>
    </template>
  </TableCard>
</template>
