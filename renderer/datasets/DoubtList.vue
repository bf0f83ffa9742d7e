<script setup lang="ts">
import type { UpdateChoices, Verdict } from '@core/changes/update/choices';
import type { UpdatePreview } from '@core/changes/update/preview';
import { counted } from '@core/wording';
import TableHead from '../components/TableHead.vue';

/** The rows of a file that may be another visit, or a correction of a known one. None is taken on a guess. */
defineProps<{ doubts: UpdatePreview['doubts'] }>();
const choices = defineModel<UpdateChoices>({ required: true });
const TITLES: Record<Verdict, string> = { new: 'New visit', correction: 'Correction' };

function decide(fileRow: number, verdict: Verdict): void {
  choices.value = { ...choices.value, verdicts: [...new Map(choices.value.verdicts).set(fileRow, verdict)] };
}
</script>

<template>
  <section class="card stack tight" aria-label="Doubtful matches">
    <div class="row">
      <strong class="grow">New visit, or correction? Choose for {{ counted(doubts.count, 'row') }}</strong>
      <button
        v-for="(title, verdict) in doubts.count > 1 ? TITLES : undefined"
        :key="verdict"
        class="compact"
        @click="choices = { ...choices, verdicts: [], otherVerdicts: verdict }"
      >
        {{ title }} for all
      </button>
    </div>
    <table>
      <TableHead :headings="['Known case', 'The file differs in', 'The row is a']" />
      <tbody>
        <tr v-for="{ fileRow, caseName, differences, verdict } in doubts.listed" :key="fileRow">
          <th scope="row">{{ caseName }}</th>
          <td>
            <div v-for="{ column, from, to } in differences" :key="column">
              {{ column }}: {{ from ?? 'missing' }} → {{ to ?? 'missing' }}
            </div>
          </td>
          <td>
            <label v-for="(title, one) in TITLES" :key="one" class="row">
              <input
                type="radio"
                :name="`row ${fileRow}`"
                :checked="verdict === one"
                @change="decide(fileRow, one)"
              />{{ title }}
            </label>
          </td>
        </tr>
      </tbody>
    </table>
  </section>
</template>
