<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { MOST_SUGGESTIONS, type SuggestedClass } from '@core/contract/labels';
import { counted, formatCount } from '@core/wording';
import { useQuery } from '../../api/query';
import { useLabelContext } from '../context';
import ClassBar from '../../components/ClassBar.vue';
import ModalDialog from '../../components/ModalDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';

const { rows } = defineProps<{ rows: readonly number[] }>();
defineEmits<{ accept: [suggestions: SuggestedClass[]] }>();
const { datasetId, classes, prompted } = useLabelContext();
const { data: found, error } = useQuery('labels/suggestMany', () => ({
  datasetId,
  rows: rows.slice(0, MOST_SUGGESTIONS),
}));
const suggestions = computed(() => found.value?.suggestions);
const locked = computed(() => found.value?.locked ?? 0);
const passedOver = computed(
  () => Math.min(rows.length, MOST_SUGGESTIONS) - (suggestions.value?.length ?? 0) - locked.value,
);
const onlyConfident = ref(true);
const taken = computed(
  () => suggestions.value?.filter(({ confident }) => confident || !onlyConfident.value) ?? [],
);
// A bar of one class tells each case's suggestion.
watch(taken, (shown) => {
  if (shown.every(({ classId }) => classId === shown[0].classId))
    for (const { row } of shown) prompted.add(row);
});
const parts = computed(() =>
  classes.value.map((info) => ({
    ...info,
    count: taken.value.filter(({ classId }) => classId === info.id).length,
  })),
);
</script>

<template>
  <ModalDialog
    title="Accept the model's suggestions"
    :confirm="`Accept ${counted(taken.length, 'suggestion')}`"
    :disabled="taken.length === 0"
    :problem="error"
    @confirm="$emit('accept', taken)"
  >
    <p>
      They stay marked as accepted suggestions, and are not scored as truth. A case that a person has
      labelled, excluded or marked as unsure is left as it is.
    </p>
    <NoticeBox v-if="rows.length > MOST_SUGGESTIONS"
      >Only the first {{ formatCount(MOST_SUGGESTIONS) }} selected cases are taken at once.</NoticeBox
    >
    <NoticeBox v-if="locked > 0"
      >{{ counted(locked, 'selected case gets', 'selected cases get') }} no suggestion, because of the locked
      test set.</NoticeBox
    >
    <p v-if="!suggestions && !error" class="muted">Asking the model…</p>
    <NoticeBox v-else-if="suggestions?.length === 0 && locked === 0">
      There is nothing to suggest. Select cases that have no label; the model needs labels of two classes to
      learn from.
    </NoticeBox>
    <template v-else-if="suggestions?.length">
      <NoticeBox v-if="passedOver > 0"
        >Of the selected cases, {{ formatCount(passedOver) }} will be left, as a person has read
        them.</NoticeBox
      >
      <label class="row"
        ><input v-model="onlyConfident" type="checkbox" />Only those that the model is clear about</label
      >
      <ClassBar :parts="parts" />
    </template>
  </ModalDialog>
</template>
