<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { shallowReactive, shallowRef } from 'vue';
import {
  PREDICTIONS_PAGE,
  type ApplicationInfo,
  type ModelInfo,
  type PredictionView,
} from '@core/contract/models';
import { rowNumber } from '@core/data/dataset';
import { surenessColumn } from '@core/evaluation/wording';
import type { AppliedPrediction } from '@core/models/application';
import { range } from '@core/numbers';
import { colourOf } from '@core/report/charts/chart';
import { call } from '../api/client';
import CaseDialog from '../cases/CaseDialog.vue';
import ClassChip from '../components/ClassChip.vue';
import VirtualList from '../components/VirtualList.vue';
import { formatCell } from '../format';

const { application, view, model } = defineProps<{
  application: ApplicationInfo;
  view: PredictionView;
  model: ModelInfo;
}>();
const titles = new Map(model.features.map(({ name, info }) => [name, info?.title ?? name]));
const positions = range(application.counts[view]);
const pages = shallowReactive(new Map<number, AppliedPrediction[]>());
const sureness = surenessColumn(application, application.calibrated, application.byWhen);
const nameOf = ({ id, row }: AppliedPrediction) => id || `Row ${rowNumber(row)}`;
const opened = shallowRef<AppliedPrediction>();
const asked = new Set<number>();

/** The prediction at a position, or none while its page is on the way. */
function predictionAt(position: number): AppliedPrediction[] {
  const [page, offset] = [Math.floor(position / PREDICTIONS_PAGE), position % PREDICTIONS_PAGE];
  if (!asked.has(page)) {
    asked.add(page);
    void call('models/predictions', { applicationId: application.applicationId, view, page }).then(
      (fetched) => pages.set(page, fetched),
    );
  }
  return pages.get(page)?.slice(offset, offset + 1) ?? [];
}
</script>

<template>
  <VirtualList
    class="card flush list grow"
    :class="{ labelled: application.validation }"
    label="Predictions"
    :items="positions"
    :item-height="62"
  >
    <template #header>
      <div class="columns head">
        <span>Case</span>
        <span v-if="application.validation">Label</span>
        <span>Predicted</span>
        <span class="right breaks">{{ sureness.title }}</span>
        <span>Driven by, strongest first</span>

        <span>Unlike the training data</span>
      </div>
    </template>
    <template #default="{ item }">
      <article v-for="one in predictionAt(item)" :key="one.row" class="columns" :aria-label="nameOf(one)">
        <div>
          <button class="link truncate" :title="one.id" @click="opened = one">{{ nameOf(one) }}</button>
          <p v-if="one.seenInTraining" class="small muted">Seen in training</p>
        </div>
        <ClassChip
          v-if="application.validation"
          :name="one.truth ?? 'unlabelled'"
          :colour="colourOf(model.classes, one.truth ?? '')"
        />
        <strong><ClassChip :name="one.predicted" :colour="colourOf(model.classes, one.predicted)" /></strong>
        <span class="figure right">{{ sureness.of(one) }}</span>
        <div class="small drivers">
          <p v-if="one.drivers.length === 0" class="muted">–</p>
          <p v-for="{ feature, value } in one.drivers" :key="feature" class="row" :title="feature">
            <span class="truncate">{{ titles.get(feature) ?? feature }}</span><span
              v-if="titles.has(feature)"
              class="muted truncate fixed value"
              >{{ value === null ? 'missing' : formatCell(value) }}</span
            >
          </p>
        </div>
        <span v-if="one.unusual" class="row small unusual" :title="one.unusualReason ?? ''"
          ><TriangleAlert :size="14" />{{ one.unusualReason }}</span
        >
        <span v-else class="small muted">No</span>
      </article>
    </template>
  </VirtualList>
  <CaseDialog
    v-if="opened"
    :title="nameOf(opened)"
    channel="cases/predicted"
    :request="{ applicationId: application.applicationId, row: opened.row }"
    @close="opened = undefined"
  />
</template>

<style scoped>
.list {
  --classes: 1;
}
.labelled {
  --classes: 2;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) repeat(var(--classes), minmax(0, 1.3fr)) 110px minmax(0, 2fr) 150px;
  gap: 12px;
  align-items: center;
  padding: 0 16px;
  font-size: 13px;
}
article {
  height: 100%;
  overflow: hidden;
  border-bottom: 1px solid var(--line-soft);
}
.head {
  position: sticky;
  top: 0;
  z-index: 1;
  height: 36px;
  font-weight: 600;
  background: var(--sunken);
}
.drivers {
  line-height: 1.35;
}
.value {
  max-width: 50%;
}
.unusual {
  color: var(--warning);
}
</style>
