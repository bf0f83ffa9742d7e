<script setup lang="ts">
import { computed } from 'vue';
import { missingTokens } from '@core/formats/missing';
import { DEFAULT_MISSING, MOST_HEADER_ROWS, type ReadOptions } from '@core/formats/options';
import { clamp } from '@core/numbers';
import type { ImportPreview } from '@core/tables/read-table';
import ListInput from '../components/ListInput.vue';
import TypedInput from '../components/TypedInput.vue';
import { NO_COLUMN_CHOICES } from './import-choices';

const { preview } = defineProps<{ preview?: ImportPreview; failed: boolean }>();
const options = defineModel<ReadOptions>({ required: true });

interface Choice {
  key: 'sheet' | 'delimiter' | 'decimal' | 'encoding' | 'header' | 'transpose' | 'valueLabels';
  title: string;
  found?: string | boolean;
  values: [value: string | boolean, title: string][];
}

const choices = computed(() => {
  const { sheets, format = 'delimited', delimiter, decimal, layout } = preview ?? {};
  const isGrid = format === 'delimited' || !!sheets;
  const all: (Choice | false)[] = [
    !!sheets && {
      key: 'sheet',
      title: 'Sheet',
      found: sheets.chosen,
      values: sheets.names.map((name) => [name, name]),
    },
    format === 'delimited' && {
      key: 'delimiter',
      title: 'Separator',
      found: delimiter,
      values: [
        [',', 'Comma'],
        [';', 'Semicolon'],
        ['\t', 'Tab'],
        [' ', 'Spaces'],
        ['|', 'Bar'],
      ],
    },
    isGrid && {
      key: 'decimal',
      title: 'Decimal mark',
      found: decimal,
      values: [
        ['.', 'Point, 1.5'],
        [',', 'Comma, 1,5'],
      ],
    },
    isGrid && {
      key: 'header',
      title: 'First row',
      found: layout?.header,
      values: [
        [true, 'Names'],
        [false, 'Data'],
      ],
    },
    isGrid && {
      key: 'transpose',
      title: 'Cases are in',
      found: layout?.transpose,
      values: [
        [false, 'Rows'],
        [true, 'Columns'],
      ],
    },
    (format === 'spss' || format === 'stata') && {
      key: 'valueLabels',
      title: 'Coded values',
      found: true,
      values: [
        [true, 'Labels'],
        [false, 'Codes'],
      ],
    },
    !sheets && {
      key: 'encoding',
      title: 'Text encoding',
      values: [
        'utf-8',
        'utf-16le',
        'windows-1252',
        'windows-1250',
        'windows-1251',
        'macintosh',
        'shift_jis',
        'gb18030',
      ].map((name) => [name, name]),
    },
  ];
  return all.filter((choice) => choice !== false);
});

const hasHidden = computed(
  () =>
    options.value.skipHidden ||
    preview?.warnings.some(({ remedies }) => remedies?.some(({ setting }) => setting === 'skipHidden')),
);

function automatic({ key, found, values }: Choice): string {
  const title = values.find(([value]) => value === found)?.[1];
  return title && options.value[key] === undefined ? `${title} (found)` : 'Work it out';
}

const change = (changed: ReadOptions) => (options.value = { ...options.value, ...changed });
const typed = (event: Event) => (event.target as HTMLInputElement).value;

function choose({ key, values }: Choice, event: Event): void {
  // Another sheet or layout has other columns, so what was said about these no longer applies.
  const kept =
    key === 'decimal' || key === 'valueLabels' ? options.value : { ...options.value, ...NO_COLUMN_CHOICES };
  const header = key === 'sheet' ? { headerRow: undefined, headerRows: undefined } : {};
  options.value = { ...kept, ...header, [key]: values[Number(typed(event))]?.[0] };
}

function setHeader(key: 'headerRow' | 'headerRows', event: Event, most = Infinity): void {
  const number = typed(event) === '' ? undefined : clamp(Math.round(Number(typed(event))), 1, most);
  change({ ...NO_COLUMN_CHOICES, [key]: number });
}

function setMissing(tokens: string[]): void {
  change({
    missing: tokens.filter((token) => !DEFAULT_MISSING.includes(token)),
    notMissing: [
      ...(options.value.notMissing ?? []).filter((token) => !DEFAULT_MISSING.includes(token)),
      ...DEFAULT_MISSING.filter((token) => !tokens.includes(token)),
    ],
  });
}
</script>

<template>
  <section class="card stack" aria-label="How the file is read">
    <div class="row">
      <h2 class="grow">How it is read</h2>
      <button class="compact" :disabled="Object.keys(options).length === 0" @click="options = {}">
        Reset
      </button>
    </div>
    <label v-if="!preview && failed" class="field">
      Sheet
      <TypedInput
        :value="options.sheet"
        placeholder="Its name, in a workbook"
        @change="change({ sheet: typed($event) || undefined })"
      />
    </label>
    <label v-for="choice in choices" :key="choice.key" class="field">
      {{ choice.title }}
      <select
        :value="choice.values.findIndex(([value]) => value === options[choice.key])"
        @change="choose(choice, $event)"
      >
        <option :value="-1">{{ automatic(choice) }}</option>
        <option v-for="([, title], index) in choice.values" :key="index" :value="index">{{ title }}</option>
      </select>
    </label>
    <template v-if="!preview || preview.layout">
      <label class="field">
        Header is on row
        <TypedInput
          type="number"
          min="1"
          :value="options.headerRow"
          :placeholder="preview?.layout?.header ? `${preview.layout.headerRow} (found)` : 'Work it out'"
          @change="setHeader('headerRow', $event)"
        />
      </label>
      <label v-if="preview?.layout?.header !== false && !preview?.layout?.transpose" class="field">
        Rows in the header
        <TypedInput
          type="number"
          min="1"
          :max="MOST_HEADER_ROWS"
          :value="options.headerRows"
          :placeholder="`${preview?.layout?.headerRows ?? 1} (found)`"
          @change="setHeader('headerRows', $event, MOST_HEADER_ROWS)"
        />
      </label>
    </template>
    <label v-if="hasHidden" class="row small">
      <input
        type="checkbox"
        :checked="options.skipHidden"
        @change="change({ skipHidden: !options.skipHidden })"
      />
      Leave out hidden rows and columns
    </label>
    <label v-if="preview?.layout" class="row small">
      <input type="checkbox" :checked="options.keepRows" @change="change({ keepRows: !options.keepRows })" />
      Read rows of units or totals as cases
    </label>
    <ListInput label="These mean missing" :items="missingTokens(options)" @change="setMissing">
      <small>An empty cell always does.</small>
    </ListInput>
    <ListInput
      label="These are real values"
      :items="options.notMissing"
      example="Such as NA"
      @change="change({ notMissing: $event })"
    />
    <ListInput
      label="These labels mean unlabelled"
      :items="options.unlabelled"
      example="Such as -1"
      @change="change({ unlabelled: $event })"
    />
  </section>
</template>
