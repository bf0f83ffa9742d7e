<script setup lang="ts">
import { Box, FlaskConical, Lock, Table2, Tag } from '@lucide/vue';
import { RouterLink } from 'vue-router';
import type { WorkspaceState } from '@core/contract/app';
import icon from '../../resources/icon.svg';
import JobProgress from '../components/JobProgress.vue';
import { useJobs } from '../stores/jobs';

defineProps<{ workspace: WorkspaceState }>();
const jobs = useJobs();

const screens = [
  { title: 'Datasets', path: '/datasets', icon: Table2 },
  { title: 'Label', path: '/label', icon: Tag },
  { title: 'Experiments', path: '/experiments', icon: FlaskConical },
  { title: 'Models', path: '/models', icon: Box },
];
</script>

<template>
  <aside class="stack" aria-label="Sidebar">
    <div class="row brand">
      <img :src="icon" alt="" width="32" height="32" />
      <div class="truncate">
        <strong>Consilium</strong>
        <div class="small muted truncate" :title="workspace.path">{{ workspace.name }}</div>
      </div>
    </div>
    <nav aria-label="Screens">
      <RouterLink
        v-for="screen in screens"
        :key="screen.path"
        :to="screen.path"
        class="row"
        :aria-current="$route.path.startsWith(screen.path) ? 'page' : undefined"
      >
        <component :is="screen.icon" :size="17" />
        {{ screen.title }}
      </RouterLink>
    </nav>
    <div class="grow messages" />
    <section v-if="jobs.jobs.length > 0" class="jobs stack scrolls" aria-label="Running jobs">
      <JobProgress v-for="job in jobs.jobs" :key="job.id" :job="job" />
    </section>
    <p v-if="workspace.protection === 'encrypted'" class="row small muted"><Lock :size="13" />Encrypted</p>
    <p class="small muted">For research only. Not a medical device.</p>
  </aside>
</template>

<style scoped>
aside {
  min-height: 0;
  padding: 18px 12px 14px;
  background: var(--surface);
  border-right: 1px solid var(--line);
}
.brand {
  gap: 10px;
  padding: 0 6px;
  line-height: 1.25;
}
nav {
  display: grid;
  gap: 2px;
}
/* Messages appear over this gap, where they cover no control. */
.messages {
  anchor-name: --messages;
}
nav a {
  gap: 10px;
  padding: 8px 10px;
  font-weight: 500;
  color: var(--muted);
  text-decoration: none;
  border-radius: var(--radius);
}
nav a:hover {
  background: var(--sunken);
}
nav a[aria-current] {
  color: var(--accent);
  background: var(--accent-soft);
}
.jobs {
  padding: 12px 6px 0;
  font-size: 12.5px;
  border-top: 1px solid var(--line);
}
p {
  padding: 0 6px;
}
</style>
