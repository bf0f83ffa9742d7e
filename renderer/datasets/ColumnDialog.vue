<script setup lang="ts">
import { ref } from 'vue';
import type { ColumnInfo } from '@core/contract/datasets';
import type { Recipe } from '@core/data/recipe';
import { missingCodesOf } from '@core/formats/remembered-options';
import ListInput from '../components/ListInput.vue';
import ModalDialog from '../components/ModalDialog.vue';
import { TYPE_NAMES } from './column-words';
import { useCorrect } from './correcting';

const { column, recipe } = defineProps<{ column: ColumnInfo; recipe: Recipe }>();
const correct = useCorrect();
const name = ref(column.name);
const type = ref(column.type);
const codes = ref(missingCodesOf(recipe, column.name));
let storedName = column.name;

// The type goes last, as the codes may settle its question.
async function save(): Promise<void> {
  await correct({ kind: 'name', column: storedName, name: name.value });
  storedName = name.value.trim();
  await correct({ kind: 'missing', column: storedName, codes: [...codes.value] });
  await correct({ kind: 'type', column: storedName, type: type.value });
}

const emit = defineEmits<{ close: [] }>();

async function withhold(): Promise<void> {
  await correct({
    kind: 'answer',
    options: { roles: [[storedName, 'metadata']], confirmed: [[storedName, 'identifier']] },
  });
  emit('close');
}
</script>

<template>
  <ModalDialog
    :title="`Change ${column.name}`"
    confirm="Save"
    :disabled="!name.trim()"
    :action="save"
    @close="emit('close')"
  >
    <label class="field">
      Name
      <input v-model="name" maxlength="200" autofocus />
      <small>Files that still use the old name are understood.</small>
    </label>
    <label class="field">
      Type
      <select v-model="type">
        <option v-for="(title, key) in TYPE_NAMES" :key="key" :value="key">{{ title }}</option>
      </select>
    </label>
    <ListInput label="Missing codes" :items="codes" example="Such as 999" @change="codes = $event">
      <small>
        These cells are emptied, now and in later files. To get them back, undo the change, or take the code
        out and update from the file.
      </small>
    </ListInput>
    <div v-if="column.role === 'feature' || column.role === 'metadata'" class="field">
      <button type="button" @click="withhold">This column identifies people</button>
      <small>No model, report or pack then gets it.</small>
    </div>
  </ModalDialog>
</template>
