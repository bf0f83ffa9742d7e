<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import type { ChosenFile } from '@core/contract/channel';
import type { PackCase } from '@core/contract/packs';
import type { ReaderBasis } from '@core/labelling/sources';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import MenuButton from '../../components/MenuButton.vue';
import ModalDialog from '../../components/ModalDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import TableCard from '../../components/TableCard.vue';
import DocumentBlocks from '../../document/DocumentBlocks.vue';
import { formatTime, SHEET_FORMATS } from '../../format';
import { useCaseLists } from '../../stores/case-lists';
import { useToasts } from '../../stores/toasts';
import BasisField from '../BasisField.vue';
import { useLabelContext } from '../context';
import PackDialog from '../packs/PackDialog.vue';
import ReadsDialog from '../packs/ReadsDialog.vue';
import { isPackFile } from '../packs/open-pack';
import { describeRevert, undoKeys, useKeys } from '../verdicts';
import BlindDialog from './BlindDialog.vue';
import ImportDialog from './ImportDialog.vue';
import { reviewBlocks } from './review-blocks';

defineEmits<{ adjudicate: [] }>();
const { datasetId, classes, asReader } = useLabelContext();
const toasts = useToasts();
const { data: summary, error } = useQuery('review/summary', () => ({ datasetId }), ['labels', 'datasets']);
const { data: packs } = useQuery('packs/sent', () => ({ datasetId }), ['labels']);
const dialog = ref<'blind' | 'pack' | 'basis' | 'labels' | 'reads'>();
const file = ref<ChosenFile | null>(null);
const packed = shallowRef<PackCase[]>();
const SHEETS = { labels: 'Labels', reads: 'Every read', 'audit trail': 'Audit trail' } as const;
const basis = ref<ReaderBasis>('histopathology');

const close = () => (dialog.value = undefined);

function choose(kind: 'table' | 'reads'): void {
  asReader(async () => {
    file.value = await call('files/choose', { kind });
    if (file.value) dialog.value = kind === 'reads' || isPackFile(file.value) ? 'reads' : 'labels';
  });
}

function pack(cases?: PackCase[]): void {
  packed.value = cases;
  asReader(() => (dialog.value = 'pack'));
}

useKeys(() =>
  undoKeys(async (kind) =>
    toasts.say(describeRevert(kind, await call('labels/revert', { datasetId, kind }))),
  ),
);
</script>

<template>
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <div v-else-if="summary" class="grow stack scrolls panel">
    <div class="thirds steps">
      <section class="card stack tight">
        <h2>At this computer</h2>
        <p class="muted">
          Another reader labels a random sample without seeing the first labels.
          {{ counted(summary.readOnce, 'case has', 'cases have') }} been read only once.
        </p>
        <div class="row">
          <button :disabled="summary.labelled === 0" @click="dialog = 'blind'">Start a blind read…</button>
        </div>
      </section>
      <section class="card stack tight">
        <h2>At another computer</h2>
        <p class="muted">
          A colleague opens a pack of cases in Consilium, reads them, and sends back a file.
        </p>
        <div class="row wrap">
          <button @click="pack()">Save a pack…</button>
          <button @click="choose('reads')">Bring in reads…</button>
        </div>
      </section>
      <section class="card stack tight">
        <h2>Adjudication</h2>
        <p class="muted">
          {{ counted(summary.disagreements, 'disagreement is', 'disagreements are') }} waiting. Until one is
          settled, the first label stands.
        </p>
        <div class="row">
          <button
            :class="{ primary: summary.disagreements > 0 }"
            :disabled="summary.disagreements === 0"
            @click="$emit('adjudicate')"
          >
            Adjudicate
          </button>
        </div>
      </section>
    </div>
    <div class="row wrap">
      <button @click="choose('table')">Import labels…</button>
      <MenuButton title="Export">
        <template v-for="(what, sheet) in SHEETS" :key="sheet">
          <button
            v-for="(how, format) in SHEET_FORMATS"
            :key="format"
            @click="
              useCaseLists().offer((withIdentifiers) =>
                call('review/export', { datasetId, sheet, format, withIdentifiers }),
              )
            "
          >
            {{ what }} as {{ how }}…
          </button>
        </template>
      </MenuButton>
      <button v-if="summary.unstated > 0" @click="asReader(() => (dialog = 'basis'))">
        State the basis of {{ counted(summary.unstated, 'imported label') }}…
      </button>
    </div>
    <DocumentBlocks :blocks="reviewBlocks(summary, classes)" />
    <NoticeBox v-if="summary.agreements.length === 0"
      >How far the readers agree is shown here once two have given a class to the same cases,
      independently.</NoticeBox
    >
    <TableCard
      v-if="packs?.length"
      v-slot="{ item }"
      title="Packs"
      help="One pack can go to any number of readers."
      :headings="['Title', 'Saved', 'Cases', 'Passphrase', 'Reads brought in', 'Same cases']"
      :items="packs"
      :page-size="5"
    >
      <th scope="row">{{ item.title }} <span v-if="!item.blind" class="badge">not blind</span></th>
      <td>{{ formatTime(item.time) }}</td>
      <td>{{ formatCount(item.cases.length) }}</td>
      <td>{{ item.passphrase ?? 'None' }}</td>
      <td>
        {{
          item.returned.map(({ reader, reads }) => `${reader}: ${formatCount(reads)}`).join(', ') ||
          'None yet'
        }}
      </td>
      <td>
        <button class="compact" :aria-label="`Pack again: ${item.title}`" @click="pack(item.cases)">
          Pack again…
        </button>
      </td>
    </TableCard>

    <BlindDialog
      v-if="dialog === 'blind'"
      :most="summary.labelled"
      :read-before="summary.readOnce < summary.labelled"
      @close="close"
    />
    <PackDialog v-else-if="dialog === 'pack'" :given="packed" @close="close" />
    <ModalDialog
      v-else-if="dialog === 'basis'"
      :title="`The basis of ${counted(summary.unstated, 'imported label')}`"
      confirm="Save"
      @confirm="call('review/stateBasis', { datasetId, basis })"
      @close="close"
    >
      <p>
        Labels that rest on histopathology or a consensus are a reference standard, and each reader is scored
        against them. They keep their class, reader and time. Undo takes this back.
      </p>
      <BasisField v-model="basis" />
    </ModalDialog>
    <ReadsDialog v-else-if="dialog === 'reads' && file" :file="file" @close="close" />
    <ImportDialog v-else-if="dialog === 'labels' && file" :file="file" @close="close" />
  </div>
</template>

<style scoped>
.panel > * {
  flex-shrink: 0;
}
.steps p {
  margin-bottom: auto;
  padding-bottom: 6px;
}
</style>
