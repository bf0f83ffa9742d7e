<script setup lang="ts">
import { useQuery } from '../../api/query';
import PageHeader from '../../components/PageHeader.vue';

const { data: experiments } = useQuery('history/list', () => undefined, ['experiments']);
</script>

<template>
  <div class="page">
    <PageHeader title="Experiments">
      <template #actions
        ><RouterLink class="button primary" to="/experiments/new">New experiment</RouterLink></template
      >
    </PageHeader>
    <RouterLink v-for="{ id, name } in experiments" :key="id" class="card" :to="`/experiments/${id}`">{{
      name
    }}</RouterLink>
  </div>
</template>
