import type { RouteRecordRaw } from 'vue-router';
import { routeProps } from '../route-props';

export const experimentsRoutes: RouteRecordRaw[] = [
  { path: '/experiments', component: () => import('./history/HistoryScreen.vue') },
  { path: '/experiments/new', component: () => import('./form/NewExperimentScreen.vue'), props: routeProps },
  {
    path: '/experiments/compare/:ids([\\d,]+)',
    component: () => import('./compare/CompareScreen.vue'),
    props: true,
  },
  {
    path: '/experiments/:experimentId(\\d+)',
    component: () => import('./ExperimentScreen.vue'),
    props: routeProps,
  },
];
