import type { RouteRecordRaw } from 'vue-router';
import { routeProps } from '../route-props';

export const imagesRoutes: RouteRecordRaw[] = [
  { path: '/datasets/import-images', component: () => import('./ImageImportScreen.vue'), props: routeProps },
];
