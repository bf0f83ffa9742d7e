<script setup lang="ts">
import { computed } from 'vue';
import type { ImportCounts, OverlapRule } from '@core/contract/review';
import { counted, formatCount } from '@core/wording';
import TableHead from '../../components/TableHead.vue';

const { counts, overlap } = defineProps<{ counts: ImportCounts; overlap: OverlapRule }>();
const FATES: Record<OverlapRule, string> = {
  keep: 'ours stays',
  replace: 'theirs replaces ours',
  second: 'ours stays until you adjudicate',
};

const remarks = computed(() => {
  const told: [number, string][] = [
    [counts.conflicting, `Conflicts: ${FATES[overlap]}`],
    [counts.overSuggestions, 'New labels that replace an accepted suggestion'],
    [counts.doubting, 'Unsure of a case that has a label, which joins the Unsure queue'],
    [counts.aside, 'Stored as reads, with no label changed'],
    [counts.repeated, 'Read before by the same reader, whose first read stays the one in the figures'],
    [counts.corrected, 'Correct what the same reader said before'],
    [counts.withdrawn, 'Withdrawn since the earlier file'],
    [counts.unchanged, 'Already here, so nothing changes'],
    [counts.echoes, 'Came with the data or are our own labels coming back, so they are passed over'],
    [counts.removed, 'Of cases that have been removed from the dataset, so they are passed over'],
    [counts.outdated, 'Older than the same reader’s read that is here, so they are passed over'],
  ];
  return told.filter(([count]) => count > 0);
});
</script>

<template>
  <div class="stack tight" role="group" aria-label="What will happen">
    <p v-if="counts.fresh + counts.agreeing + counts.conflicting > 0">
      <strong>{{ counted(counts.fresh, 'new label') }}</strong>, {{ formatCount(counts.agreeing) }} the same
      as ours, and <strong>{{ counted(counts.conflicting, 'conflict') }}</strong>.
    </p>
    <p v-for="[count, what] in remarks" :key="what" class="row">
      <strong class="figure count fixed right">{{ formatCount(count) }}</strong>{{ what }}.
    </p>
    <p v-if="counts.changes === 0" class="muted">This changes nothing.</p>
  </div>
  <div
    v-if="counts.conflicting > 0"
    class="card flush scrolls conflicts"
    role="group"
    aria-label="Conflicts"
    tabindex="0"
  >
    <table>
      <TableHead :headings="['Case', 'Our label', 'Given by', 'Their label']" />
      <tbody>
        <tr v-for="({ name, ours, reader, theirs }, index) in counts.conflicts" :key="index">
          <th scope="row">{{ name }}</th>
          <td>{{ ours }}</td>
          <td>{{ reader }}</td>
          <td>{{ theirs }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.count {
  min-width: 36px;
}
.conflicts {
  max-height: 170px;
}
</style>
