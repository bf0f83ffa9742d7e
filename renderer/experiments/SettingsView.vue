<script setup lang="ts">
import { computed } from 'vue';
import type { ExperimentInfo } from '@core/contract/experiments';
import type { ExperimentResult } from '@core/experiment/result';
import { counted, formatCount } from '@core/wording';
import { formatDuration } from '../format';
import { settingRule, shownSettings, valueTitle } from './settings';

type Fact = [name: string, value: string | number];

const { experiment, result } = defineProps<{ experiment: ExperimentInfo; result?: ExperimentResult }>();

function settingFacts(): Fact[] {
  const [spec, study] =
    experiment.kind === 'run' ? [experiment.spec] : [experiment.spec.spec, experiment.spec];
  const facts = shownSettings(spec, study?.kind).map((name): Fact => [
    settingRule(name).title ?? name,
    valueTitle(name, spec[name]),
  ]);
  return study ? [['Repeats', study.repeats], ...facts] : facts;
}

function dataFacts({ data, dataHash }: ExperimentResult): Fact[] {
  return [
    ['Labelled cases', formatCount(data.labelled)],
    ['Unlabelled cases', formatCount(data.unlabelled)],
    ['Cases left out', formatCount(data.excluded)],
    ['Features', formatCount(data.features)],
    ['Missing values', formatCount(data.missingCells)],
    [
      'Kept together in folds',
      data.groups
        ? `${counted(data.groups.count, 'group')} by ${data.groups.column}`
        : 'Each case stands alone',
    ],
    ['Data hash (SHA-256)', dataHash],
  ];
}

function originFacts({
  provenance: { labelSources, accepted },
  appVersion,
  createdAt,
  finishedAt,
}: ExperimentInfo): Fact[] {
  const tallied = (counts: readonly { name: string; count: number }[]) =>
    counts.map(({ name, count }) => `${name}: ${formatCount(count)}`).join(', ') || 'None';
  return [
    ['Labels by basis', tallied(labelSources.basis)],
    ['Labels by reader', tallied(labelSources.reader)],
    ['Labels by queue', tallied(labelSources.queue)],
    [
      'Accepted suggestions',
      accepted.count === 0
        ? 'None'
        : `${formatCount(accepted.count)}, counted as ${accepted.used ? 'labels' : 'unlabelled'}`,
    ],
    ['Consilium version', appVersion],
    [
      'From start to end',
      finishedAt ? formatDuration((Date.parse(finishedAt) - Date.parse(createdAt)) / 1000) : 'Not ended',
    ],
  ];
}

const tables = computed(() => ({
  Settings: settingFacts(),
  'Data and labels': [...(result ? dataFacts(result) : []), ...originFacts(experiment)],
}));
</script>

<template>
  <div class="halves">
    <section v-for="(facts, title) in tables" :key="title" class="card stack tight">
      <h2>{{ title }}</h2>
      <table :aria-label="title">
        <tbody>
          <tr v-for="[name, value] in facts" :key="name">
            <th scope="row" class="muted">{{ name }}</th>
            <td>{{ value }}</td>
          </tr>
        </tbody>
      </table>
    </section>
  </div>
</template>

<style scoped>
th {
  width: 48%;
  padding-left: 0;
  font-weight: 400;
}
td {
  font-variant-numeric: normal;
  overflow-wrap: anywhere;
}
</style>
