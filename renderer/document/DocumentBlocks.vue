<script setup lang="ts">
import { computed, reactive } from 'vue';
import { blocksOf, type Block, type Blocks } from '@core/report/document';
import ChartCard from '../charts/ChartCard.vue';
import NoticeBox from '../components/NoticeBox.vue';
import DocumentTable from './DocumentTable.vue';
import TextSpans from './TextSpans.vue';

/** Draws a document's blocks. A choice is a list to pick from, over the blocks of what is picked. */
const { blocks } = defineProps<{ blocks: Blocks }>();
const picked = reactive(new Map<string, number>());
const flattened = (content: Blocks): Block[] =>
  blocksOf(content).flatMap((block) =>
    block.kind === 'choice'
      ? [block, ...flattened(block.options[picked.get(block.label) ?? 0]?.blocks())]
      : block,
  );
const shown = computed(() => flattened(blocks));
</script>

<template>
  <div class="halves">
    <div v-for="(block, index) in shown" :key="index" class="block" :class="{ whole: !block.half }">
      <h2 v-if="block.kind === 'heading'">{{ block.text }}</h2>
      <p v-else-if="block.kind === 'paragraph'"><TextSpans :text="block.text" /></p>
      <ul v-else-if="block.kind === 'list'">
        <li v-for="(item, at) in block.items" :key="at"><TextSpans :text="item" /></li>
      </ul>
      <NoticeBox v-else-if="block.kind === 'cautions'" tone="warning" role="note" aria-label="Warnings">
        <p v-for="{ text } in block.items" :key="text">{{ text }}</p>
      </NoticeBox>
      <DocumentTable v-else-if="block.kind === 'table'" :key="block.caption" :table="block" />
      <ChartCard v-else-if="block.kind === 'figure'" :chart="block.chart" />
      <label v-else-if="block.kind === 'choice'" class="row">
        {{ block.label }}
        <select
          :value="picked.get(block.label) ?? 0"
          @change="picked.set(block.label, ($event.target as HTMLSelectElement).selectedIndex)"
        >
          <option v-for="({ name }, at) in block.options" :key="at" :value="at">{{ name }}</option>
        </select>
      </label>
      <p v-else-if="block.kind === 'verdict'" class="verdict">{{ block.text }}</p>
      <details v-else-if="block.kind === 'folded'">
        <summary>{{ block.label }}</summary>
        <DocumentBlocks class="unfolded" :blocks="block.blocks" />
      </details>
      <section v-else-if="block.kind === 'answers'" class="card" aria-label="In plain words">
        <dl class="answers">
          <div v-for="[question, answer] in block.items" :key="question">
            <dt>{{ question }}</dt>
            <dd class="muted">{{ answer }}</dd>
          </div>
        </dl>
      </section>
      <dl v-else class="highlights">
        <div v-for="{ title, figure, meaning } in block.items" :key="title" class="card">
          <dt>{{ title }}</dt>
          <dd class="figure"><TextSpans :text="figure" /></dd>
          <dd class="small muted">{{ meaning }}</dd>
        </div>
      </dl>
    </div>
  </div>
</template>

<style scoped>
.block {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
.whole {
  grid-column: 1 / -1;
}
p {
  overflow-wrap: anywhere;
}
select {
  max-width: 320px;
}
.verdict {
  font-size: 19px;
  font-weight: 550;
}
.unfolded {
  margin-top: 12px;
}
dl {
  display: grid;
  margin: 0;
  font-size: 13px;
}
dt {
  font-weight: 600;
}
dd {
  margin: 2px 0 0;
}
.answers {
  grid-template-columns: repeat(auto-fit, minmax(280px, 1fr));
  gap: 14px 24px;
}
.highlights {
  grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
  gap: 10px;
}
.highlights .figure {
  font-size: 22px;
}
</style>
