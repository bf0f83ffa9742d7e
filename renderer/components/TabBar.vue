<script setup lang="ts" generic="Key extends string">
const { tabs } = defineProps<{ label: string; tabs: readonly { key: Key; title: string }[] }>();
const chosen = defineModel<Key>({ required: true });

function move(event: KeyboardEvent, by: number): void {
  const index = (tabs.findIndex(({ key }) => key === chosen.value) + by + tabs.length) % tabs.length;
  chosen.value = tabs[index].key;
  (event.currentTarget as HTMLElement).querySelectorAll('button')[index].focus();
}
</script>

<template>
  <div
    role="tablist"
    :aria-label="label"
    @keydown.right.stop="move($event, 1)"
    @keydown.left.stop="move($event, -1)"
  >
    <button
      v-for="tab in tabs"
      :key="tab.key"
      type="button"
      role="tab"
      :aria-selected="tab.key === chosen"
      :tabindex="tab.key === chosen ? 0 : -1"
      @click="chosen = tab.key"
    >
      {{ tab.title }}
    </button>
  </div>
</template>

<style scoped>
div {
  display: flex;
  flex: none;
  gap: 22px;
  border-bottom: 1px solid var(--line);
}
button,
button:hover:enabled {
  height: 36px;
  padding: 0;
  margin-bottom: -1px;
  color: var(--muted);
  background: none;
  border: 0;
  border-bottom: 2px solid transparent;
  border-radius: 0;
}
button[aria-selected='true']:enabled {
  color: var(--accent);
  border-color: var(--accent);
}
</style>
