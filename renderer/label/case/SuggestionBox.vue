<script setup lang="ts">
import type { Reply } from '@core/contract';
import { imageUrl } from '../../api/client';
import KeyButton from '../KeyButton.vue';
import LabelChip from '../LabelChip.vue';

defineProps<{
  shown: boolean;
  acceptable: boolean;
  /** The reason for the case gives the view of the models that checked it, and another model's could contradict that. */
  alreadySaid: boolean;
  suggestion: Reply<'labels/suggest'> | undefined;
  loading: boolean;
  error: string | undefined;
}>();
defineEmits<{ toggle: []; accept: [] }>();
</script>

<template>
  <div class="stack tight">
    <div>
      <KeyButton shortcut="S" :aria-expanded="shown" @click="$emit('toggle')"
        >{{ shown ? 'Hide' : 'Show' }} {{ alreadySaid ? 'similar cases' : 'the suggestion' }}</KeyButton
      >
    </div>
    <template v-if="shown">
      <p v-if="loading" class="muted">Asking the model…</p>
      <p v-else-if="!suggestion" class="muted">
        {{ error ?? 'The model needs labels of two classes before it can suggest one.' }}
      </p>
      <template v-else>
        <div v-if="!alreadySaid" class="row">
          <div class="grow">
            <div class="small muted">
              The model {{ suggestion.confident ? 'clearly says' : 'leans towards' }}
            </div>
            <LabelChip :label="{ state: 'labelled', classId: suggestion.classId, accepted: false }" whole />
          </div>
          <KeyButton v-if="acceptable" shortcut="A" @click="$emit('accept')">Accept</KeyButton>
        </div>
        <p v-if="acceptable" class="small muted">
          An accepted suggestion stays marked, and is not scored as truth.
        </p>
        <p v-else-if="!alreadySaid" class="small muted">
          A person has read this case. If you agree with the model, give the class yourself.
        </p>
        <h3>Most similar labelled cases</h3>
        <div v-for="near in suggestion.similar" :key="near.row" class="row small">
          <img
            v-if="near.imageId !== null"
            class="thumbnail"
            :src="imageUrl(near.imageId, 'thumbnail')"
            alt=""
          />
          <div class="grow">
            <div class="truncate" :title="near.name">{{ near.name }}</div>
            <LabelChip :label="near.label" />
          </div>
          <span class="muted figure">{{ Math.round(near.similarity * 100) }}% alike</span>
        </div>
      </template>
    </template>
  </div>
</template>

<style scoped>
img {
  width: 84px;
  height: 63px;
}
</style>
