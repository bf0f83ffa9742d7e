<script setup lang="ts">
import { Plus } from '@lucide/vue';
import ClassChip from '../components/ClassChip.vue';
import TextPrompt from '../components/TextPrompt.vue';
import KeyButton from './KeyButton.vue';
import { useLabelContext } from './context';
import { KEYED_CLASSES, type useVerdicts } from './verdicts';

/** `what` names the cases that a verdict would go to. Without any, none can be given. */
const { verdicts } = defineProps<{ verdicts: ReturnType<typeof useVerdicts>; what?: string }>();
defineEmits<{ dialogClosed: [] }>();
const { classes, editClasses, readerState, pack } = useLabelContext();
const { excluding, give, exclude } = verdicts;
</script>

<template>
  <div class="row wrap fixed scrolls verdicts" role="group" aria-label="Give a label">
    <KeyButton
      v-for="(info, index) in classes"
      :key="info.id"
      :shortcut="index < KEYED_CLASSES ? String(index + 1) : undefined"
      :disabled="!what"
      @click="give({ state: 'labelled', classId: info.id })"
    >
      <ClassChip :name="info.name" :colour="info.colour" wrap />
    </KeyButton>
    <button v-if="classes.length < 2" class="primary" @click="editClasses">
      <Plus :size="16" />Add classes…
    </button>
    <KeyButton class="quiet" shortcut="U" :disabled="!what" @click="give({ state: 'unsure' })"
      >Unsure</KeyButton
    >
    <KeyButton class="quiet" shortcut="X" :disabled="!what" @click="exclude">Exclude…</KeyButton>
    <KeyButton class="quiet" shortcut="0" :disabled="!what" @click="give({ state: 'unlabelled' })"
      >Clear</KeyButton
    >
    <slot />
  </div>
  <TextPrompt
    v-if="excluding && what"
    :title="`Exclude ${what}`"
    label="Reason"
    confirm="Exclude"
    @submit="(reason) => give({ state: 'excluded', reason })"
    @close="((excluding = false), $emit('dialogClosed'))"
  >
    <!-- A second read changes no label. -->
    <p v-if="readerState?.blind || pack">
      Say why the case cannot be read, such as "out of focus". Your reason goes to whoever adjudicates.
    </p>
    <p v-else>
      No model learns from an excluded case or is scored on it. Reports name a reason once five patients share
      it, such as "out of focus".
    </p>
  </TextPrompt>
</template>

<style scoped>
.verdicts {
  max-height: 130px;
  padding: 3px;
  margin: -3px;
}
</style>
