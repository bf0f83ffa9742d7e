<script setup lang="ts">
import { CircleAlert, CircleCheck, Hourglass, Lock, SkipForward } from '@lucide/vue';
import { RouterLink } from 'vue-router';
import { counted } from '@core/wording';
import { useQuery } from '../../api/query';
import EmptyState from '../../components/EmptyState.vue';
import { useLabelContext } from '../context';
import { QUEUE_ENDS, type WalkedQueue } from './queue-words';

const { queue, error, waiting } = defineProps<{
  queue: WalkedQueue;
  error: string | undefined;
  waiting: boolean;
}>();
defineEmits<{ choose: [queue: WalkedQueue]; finish: [] }>();
const { datasetId, pack } = useLabelContext();
const holdsAllUnlabelled = ['informative', 'typical', 'random'].includes(queue);

// What the queue still holds at its end was skipped. The random queue needs no model to count them.
const { data: skipped, loading } = useQuery('labels/queue', () =>
  waiting || error || queue === 'chosen' ? null : { datasetId, queue: holdsAllUnlabelled ? 'random' : queue },
);
const { data: locked } = useQuery('labels/queue', () =>
  !waiting && holdsAllUnlabelled ? { datasetId, queue: 'test' as const } : null,
);
</script>

<template>
  <div class="card">
    <EmptyState v-if="error" :icon="CircleAlert" title="No case can be shown">
      <p>{{ error }}</p>
      <template v-if="queue !== 'second' && !pack" #actions
        ><button class="primary" @click="$emit('choose', 'random')">Label at random</button></template
      >
    </EmptyState>
    <EmptyState v-else-if="waiting || loading" :icon="Hourglass" title="Choosing cases…" />
    <EmptyState v-else-if="skipped?.total" :icon="SkipForward" title="The end of the queue">
      <p>
        {{ counted(skipped.total, 'case that you passed is', 'cases that you passed are') }} still waiting.
      </p>
      <template #actions>
        <button class="primary" @click="$emit('choose', queue)">Go through them again</button>
      </template>
    </EmptyState>
    <EmptyState v-else-if="locked?.total" :icon="Lock" title="Only the locked test set is left">
      <p>
        {{ counted(locked.total, 'unlabelled case is', 'unlabelled cases are') }} in it. It has a queue of its
        own, without the model.
      </p>
      <template #actions
        ><button class="primary" @click="$emit('choose', 'test')">Label the test set</button></template
      >
    </EmptyState>
    <EmptyState v-else :icon="CircleCheck" title="Nothing more in this queue">
      <p>{{ QUEUE_ENDS[queue] }}</p>
      <template #actions>
        <button v-if="queue === 'second'" class="primary" @click="$emit('finish')">
          Finish and see the agreement
        </button>
        <button v-else-if="queue === 'chosen'" class="primary" @click="$emit('finish')">
          Back to the grid
        </button>
        <button v-else-if="pack" class="primary" @click="$emit('finish')">Save my reads…</button>
        <template v-else>
          <button v-if="holdsAllUnlabelled" @click="$emit('choose', 'suspect')">
            Check for suspect labels
          </button>
          <button v-else @click="$emit('choose', 'informative')">Label more cases</button>
          <RouterLink class="button primary" :to="`/experiments/new?datasetId=${datasetId}`"
            >New experiment</RouterLink
          >
        </template>
      </template>
    </EmptyState>
  </div>
</template>
