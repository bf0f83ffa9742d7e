<script setup lang="ts">
import type { ShownPrediction } from '@core/contract/models';
import { imageUrl } from '../api/client';

defineProps<{ images: NonNullable<ShownPrediction['similar']> }>();
</script>

<template>
  <div class="thirds similar">
    <figure v-for="{ imageId, name, label } in images" :key="imageId" :title="`${name}: ${label}`">
      <img class="thumbnail" :src="imageUrl(imageId, 'thumbnail')" :alt="name" />
      <figcaption class="truncate">{{ label }}</figcaption>
    </figure>
  </div>
</template>

<style scoped>
.similar {
  gap: 4px;
}
figure {
  font-size: 11px;
  line-height: 1.3;
  text-align: center;
}
img {
  display: block;
  height: 42px;
}
</style>
