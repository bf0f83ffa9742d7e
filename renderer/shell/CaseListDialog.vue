<script setup lang="ts">
import { ref } from 'vue';
import IdentifiersChoice from '../components/IdentifiersChoice.vue';
import ModalDialog from '../components/ModalDialog.vue';
import { useCaseLists } from '../stores/case-lists';
import { useToasts } from '../stores/toasts';

const lists = useCaseLists();
const withIdentifiers = ref(false);
const save = () => lists.waiting && useToasts().saving(lists.waiting(withIdentifiers.value));
</script>

<template>
  <ModalDialog
    title="Save a list of cases"
    confirm="Save…"
    @confirm="save"
    @close="lists.waiting = undefined"
  >
    <IdentifiersChoice v-model="withIdentifiers" />
  </ModalDialog>
</template>
