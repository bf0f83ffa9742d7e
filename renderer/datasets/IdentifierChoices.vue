<script setup lang="ts">
import type { ColumnRole } from '@core/data/dataset';
import { IDENTIFIER_KINDS } from '@core/data/identifiers';
import type { ReadOptions } from '@core/formats/options';
import type { ImportPreview } from '@core/tables/read-table';
import { counted, listed } from '@core/wording';
import { withEntries, withRole } from './import-choices';

/** What becomes of each column that identifies people. */
const { preview } = defineProps<{ preview: ImportPreview }>();
const options = defineModel<ReadOptions>({ required: true });

const today = new Date().toISOString().slice(0, 10);
const roleOf = (name: string) => preview.columns.find((column) => column.name === name)?.role;
const namesCases = (name: string) => roleOf(name) === 'id' || roleOf(name) === 'group';
const ageDays = (birth: string) => [
  ...preview.columns.flatMap(({ name, type }) => (type === 'date' && name !== birth ? name : [])),
  today,
];

function choiceFor(name: string): string {
  const at = new Map(options.value.ageFrom).get(name);
  if (at) return `age ${at}`;
  return namesCases(name) ? 'metadata' : (roleOf(name) ?? 'metadata');
}

function choose(name: string, event: Event): void {
  const [, choice, at] = /^(\w+) ?(.*)/s.exec((event.target as HTMLSelectElement).value) ?? [];
  const role = choice === 'age' ? 'ignored' : (choice as ColumnRole);
  const chosen =
    namesCases(name) && role === 'metadata' ? options.value : withRole(options.value, preview, name, role);
  options.value = { ...chosen, ageFrom: withEntries(chosen.ageFrom, name, at ? [at] : []) };
}
</script>

<template>
  <details v-if="preview.identifiers.length > 0" class="card">
    <summary>
      {{ counted(preview.identifiers.length, 'column identifies', 'columns identify') }} people:
      {{
        listed(
          preview.identifiers.map(([name]) => name),
          4,
        )
      }}.
      <span class="muted">No model, report or pack gets them.</span>
    </summary>
    <div class="thirds choices">
      <label v-for="[name, kind] in preview.identifiers" :key="name" class="field">
        {{ name }} ({{ IDENTIFIER_KINDS[kind] }})
        <select :value="choiceFor(name)" @change="choose(name, $event)">
          <option value="metadata">Keep in this workspace only</option>
          <option value="ignored">Do not import</option>
          <option v-for="at in kind === 'birth' ? ageDays(name) : []" :key="at" :value="`age ${at}`">
            Import as the age at {{ at }}
          </option>
          <option value="feature">It identifies nobody: learn from it</option>
        </select>
      </label>
    </div>
  </details>
</template>

<style scoped>
.choices {
  margin-top: 12px;
}
</style>
