<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { RouterLink } from 'vue-router';
import type { DatasetInfo } from '@core/contract/datasets';
import type { ImageItem } from '@core/contract/images';
import { DINOV2 } from '@core/data/network';
import { counted, listed } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';
import StateChip from '../components/StateChip.vue';
import StoredSlide from '../slides/StoredSlide.vue';
import { useToasts } from '../stores/toasts';
import ImageGallery from './ImageGallery.vue';
import ImageViewer from './ImageViewer.vue';
import NetworkNotice from './NetworkNotice.vue';
import NetworkPicker from './NetworkPicker.vue';

const { dataset } = defineProps<{ dataset: DatasetInfo }>();
const toasts = useToasts();
const { data: images } = useQuery('images/list', () => ({ datasetId: dataset.id }), ['datasets']);
const { data: labels } = useQuery(
  'datasets/cells',
  () => ({
    datasetId: dataset.id,
    rows: { from: 0, count: dataset.rows + dataset.removed },
    columns: { from: 0, count: 0 },
  }),
  ['labels'],
);
const [search, onlyDoubtful, opened] = [ref(''), ref(false), ref<ImageItem>()];

const network = computed(() => dataset.origin.extractor?.network);
const doubtful = computed(() => images.value?.filter(({ doubt }) => doubt) ?? []);
const shown = computed(() =>
  (onlyDoubtful.value ? doubtful.value : (images.value ?? [])).filter(({ name }) =>
    name.toLowerCase().includes(search.value.trim().toLowerCase()),
  ),
);

const clash = ref<{ masks: string; drawn: string[] }>();

async function chooseMasks(): Promise<void> {
  const folder = await call('files/choose', { kind: 'folder' });
  if (folder) await useMasks(folder.token);
}

async function useMasks(masks: string, drawn?: 'keep' | 'replace'): Promise<void> {
  clash.value = undefined;
  const reply = await call('images/useMasks', { datasetId: dataset.id, masks, drawn });
  if ('drawn' in reply) {
    clash.value = { masks, ...reply };
    return;
  }
  const { changed, doubtful: flagged, failed } = reply;
  const toCheck = flagged > 0 ? ` See "Worth checking" for ${counted(flagged, 'doubtful mask')}.` : '';
  toasts.say(`Measured ${counted(changed, 'image')} again within their masks.${toCheck}`);
  if (failed.length > 0)
    toasts.fail(`${counted(failed.length, 'mask')} could not be used.\n${failed.slice(0, 5).join('\n')}`);
}

const asking = ref(false);
const toAdd = shallowRef(DINOV2);
const usable = ref<boolean>();

const [add, adding] = useAction(async () => {
  const { id, name } = dataset;
  await call('networks/addToDataset', { datasetId: id, network: toAdd.value });
  toasts.say(`${name} now has the network’s features.`);
});
</script>

<template>
  <div class="stack">
    <div class="row">
      <input v-model="search" type="search" placeholder="Find an image" aria-label="Find an image" />
      <button
        v-if="doubtful.length > 0 || onlyDoubtful"
        :aria-pressed="onlyDoubtful"
        @click="onlyDoubtful = !onlyDoubtful"
      >
        Worth checking ({{ doubtful.length }})
      </button>
      <span class="grow muted">{{ counted(shown.length, 'image') }}</span>
      <RouterLink class="button" :to="`/label/${dataset.id}?view=map`">Map by likeness</RouterLink>
      <template v-if="!network && !dataset.origin.extractor?.tiling">
        <button :disabled="adding" @click="asking = true">Add a network’s features…</button>
        <ModalDialog
          v-if="asking"
          title="Add a network’s features"
          confirm="Add"
          :disabled="!usable"
          @confirm="add"
          @close="asking = false"
        >
          <p>
            A pretrained network describes {{ counted(dataset.rows, 'image') }} beside the named measures.
            Labels, outlines and earlier runs stay as they are. Pictures that prove to be crops of one
            photograph are kept in one fold.
          </p>
          <NetworkPicker v-model="toAdd" v-model:usable="usable" />
        </ModalDialog>
      </template>
      <button v-if="dataset.origin.extractor?.modality === 'dermoscopy'" @click="chooseMasks">
        Use a folder of masks…
      </button>
    </div>
    <NetworkNotice v-if="network" :network="network" />
    <ImageGallery v-slot="{ item }" class="grow" label="Images" :items="shown" @open="opened = $event">
      <StateChip
        v-if="labels?.rows[item.row]"
        class="grow"
        :label="labels.rows[item.row]"
        :classes="dataset.classes"
      />
      <span v-if="item.doubt" class="badge tone-warning" :title="item.doubt">check</span>
    </ImageGallery>
    <ModalDialog v-if="clash" title="Replace outlines that were drawn by hand?" @close="clash = undefined">
      <p>
        The folder has a mask for {{ counted(clash.drawn.length, 'image') }} with a drawn outline:
        {{ listed(clash.drawn) }}.
      </p>
      <div class="row">
        <button type="button" class="primary" @click="useMasks(clash.masks, 'keep')">
          Keep the drawn outlines
        </button>
        <button type="button" @click="useMasks(clash.masks, 'replace')">Replace them</button>
      </div>
    </ModalDialog>
    <ModalDialog v-if="opened" :title="opened.name" wide @close="opened = undefined">
      <div class="frame">
        <component :is="dataset.origin.extractor?.tiling ? StoredSlide : ImageViewer" :image-id="opened.id" />
      </div>
      <RouterLink :to="`/label/${dataset.id}?row=${opened.row}`"
        >Open this case in the labelling screen</RouterLink
      >
    </ModalDialog>
  </div>
</template>

<style scoped>
.frame {
  height: min(560px, 100vh - 250px);
}
</style>
