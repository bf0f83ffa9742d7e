import type { RouteRecordRaw } from 'vue-router';

export const experimentsRoutes: RouteRecordRaw[] = [
  { path: '/experiments', component: () => import('./history/HistoryScreen.vue') },
];
