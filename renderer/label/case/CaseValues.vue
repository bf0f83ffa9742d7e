<script setup lang="ts">
import { computed } from 'vue';
import type { Cell } from '@core/formats/csv';
import { shortNames } from '@core/labelling/short-names';
import { paletteColour } from '@core/palette';
import { formatCount } from '@core/wording';
import { useQuery } from '../../api/query';
import { formatCell } from '../../format';
import { useLabelContext } from '../context';
import ClassChip from '../../components/ClassChip.vue';
import ValueSpread from './ValueSpread.vue';

defineProps<{ values: readonly Cell[] }>();
const { datasetId, classes } = useLabelContext();
const { data } = useQuery('labels/profiles', () => ({ datasetId }), ['datasets', 'labels']);
const groups = computed(() => {
  const own = classes.value.filter(({ id }) => data.value?.classIds.includes(id));
  if (own.length === 0) return [{ name: 'All cases', colour: undefined, ink: 'var(--line-strong)' }];
  return own.map(({ name, colour }) => ({ name, colour, ink: paletteColour(colour) }));
});
const legend = computed(() => shortNames(groups.value.map(({ name }) => name)));
</script>

<template>
  <div class="card flush scrolls" role="group" aria-label="Values" tabindex="0">
    <table v-if="data">
      <thead>
        <tr>
          <th class="feature">Feature</th>
          <th class="figure">This case</th>
          <th class="spread">
            <div class="row wrap">
              <ClassChip
                v-for="(group, index) in groups"
                :key="group.name"
                :name="legend[index]"
                :title="group.name"
                :colour="group.colour"
              />
              <span class="small muted key">Bar: middle half. Line: range.</span>
            </div>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(profile, index) in data.profiles" :key="profile.feature">
          <th scope="row" :title="profile.meaning ?? undefined">{{ profile.title }}</th>
          <td class="figure truncate">{{ formatCell(values[index]) || 'missing' }}</td>
          <td><ValueSpread :profile="profile" :value="values[index]" :groups="groups" /></td>
        </tr>
      </tbody>
    </table>
    <p v-if="data && data.features > data.profiles.length" class="small muted more">
      The first {{ data.profiles.length }} of {{ formatCount(data.features) }} features are shown.
    </p>
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
}
thead th {
  z-index: 1;
}
thead .figure {
  width: 90px;
}
.feature {
  width: 200px;
}
.spread .row {
  gap: 0 12px;
}
.key {
  font-weight: 400;
}
tbody tr > * {
  padding-block: 3px;
}
.more {
  padding: 10px 12px;
}
</style>
