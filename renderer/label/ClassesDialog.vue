<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { ref } from 'vue';
import type { ClassInfo } from '@core/contract/datasets';
import { messageOf } from '@core/errors';
import { PALETTE, paletteColour } from '@core/palette';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';
import { useLabelContext } from './context';
import { KEYED_CLASSES } from './verdicts';

const emit = defineEmits<{ close: []; merged: [] }>();
const { datasetId, classes } = useLabelContext();
const [newName, problem] = [ref(''), ref<string>()];
const { data: merged } = useQuery('classes/merged', () => ({ datasetId }), ['datasets']);
const merging = ref<{ from: ClassInfo; intoId?: number }>();

/** A toast would be behind the dialog. */
async function attempt(change: Promise<unknown>): Promise<void> {
  problem.value = await change.then(() => undefined, messageOf);
}

function add(): void {
  const name = newName.value.trim();
  newName.value = '';
  if (name) void attempt(call('classes/add', { datasetId, name }));
  else emit('close');
}

const valueOf = ({ target }: Event) => (target as HTMLInputElement).value.trim();
const edit = ({ id, name, colour }: ClassInfo) =>
  attempt(call('classes/edit', { datasetId, classId: id, name, colour }));

/** Escape closes the dialog, and the field would save what was typed as it loses the focus. */
function discard({ target }: Event, { name }: ClassInfo): void {
  (target as HTMLInputElement).value = name;
}

async function change(channel: 'classes/delete' | 'classes/separate', classId: number): Promise<void> {
  await attempt(call(channel, { datasetId, classId }));
  emit('merged');
}

async function merge(): Promise<void> {
  const { from, intoId } = merging.value ?? {};
  if (from && intoId) await attempt(call('classes/merge', { datasetId, classId: from.id, intoId }));
  emit('merged');
}
</script>

<template>
  <ModalDialog
    title="Classes"
    :problem="problem"
    :wide="classes.some(({ name }) => name.length > 20)"
    @close="emit('close')"
  >
    <p v-if="classes.length < 2">
      Name the classes that a case can be given, such as "benign" and "melanoma". You can change them later
      without losing a label.
    </p>
    <div v-for="(info, index) in classes" :key="info.id" class="row">
      <kbd :style="{ borderLeft: `6px solid ${paletteColour(info.colour)}` }">{{
        index < KEYED_CLASSES ? index + 1 : '–'
      }}</kbd>
      <input
        class="grow"
        :value="info.name"
        maxlength="200"
        :aria-label="`Name of ${info.name}`"
        @keydown.esc="discard($event, info)"
        @change="edit({ ...info, name: valueOf($event) || info.name })"
      />
      <select
        :value="info.colour % PALETTE.length"
        :aria-label="`Colour of ${info.name}`"
        @change="edit({ ...info, colour: Number(valueOf($event)) })"
      >
        <option v-for="({ name }, colour) in PALETTE" :key="name" :value="colour">{{ name }}</option>
      </select>
      <button
        type="button"
        :disabled="classes.length < 2"
        :aria-label="`Merge ${info.name}`"
        @click="merging = { from: info }"
      >
        Merge…
      </button>
      <button
        type="button"
        class="quiet icon"
        :aria-label="`Delete ${info.name}`"
        title="Delete, if no case has it"
        @click="change('classes/delete', info.id)"
      >
        <Trash2 :size="15" />
      </button>
    </div>
    <div v-for="{ id, name, into } in merged" :key="id" class="row">
      <span class="grow muted">"{{ name }}" counts as "{{ into }}"</span>
      <button
        type="button"
        class="compact"
        :aria-label="`Separate ${name}`"
        @click="change('classes/separate', id)"
      >
        Separate
      </button>
    </div>
    <div class="row adding">
      <label class="field grow"
        >New class<input v-model="newName" maxlength="200" autofocus @keydown.enter.prevent="add"
      /></label>
      <button type="button" :disabled="!newName.trim()" @click="add">Add</button>
    </div>
  </ModalDialog>
  <ModalDialog
    v-if="merging"
    :title="`Merge ${merging.from.name}`"
    confirm="Merge"
    :disabled="!merging.intoId"
    @confirm="merge"
    @close="merging = undefined"
  >
    <p>
      Its labels will count as the class that you choose. Each case's history keeps the class that it was
      given. You can separate them again at any time.
    </p>
    <label class="field"
      >Merge into<select v-model="merging.intoId">
        <option
          v-for="other in classes.filter(({ id }) => id !== merging?.from.id)"
          :key="other.id"
          :value="other.id"
        >
          {{ other.name }}
        </option>
      </select></label
    >
  </ModalDialog>
</template>

<style scoped>
.adding {
  align-items: end;
}
kbd {
  width: 28px;
}
</style>
