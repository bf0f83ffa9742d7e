import type { NavigationGuard, RouteRecordRaw } from 'vue-router';
import { call } from '../api/client';
import { routeProps } from '../route-props';
import { useToasts } from '../stores/toasts';

export const labelRoutes: RouteRecordRaw[] = [
  { path: '/label', component: () => import('./LabelStartScreen.vue') },
  { path: '/label/:datasetId(\\d+)', component: () => import('./LabelScreen.vue'), props: routeProps },
];

/** The main process refuses the other screens their data during a blind read, so this spares the reader their errors. */
export const stayInBlindRead: NavigationGuard = async (to, from) => {
  // With no workspace open there is no desk, and the window says why.
  const desk = await call('labels/desk').catch(() => null);
  const path = desk?.blind && `/label/${desk.blind.datasetId}`;
  if (!path || to.fullPath === path) return true;
  if (from.path === path) useToasts().say('Finish the blind read to open the other screens.');
  return path;
};
