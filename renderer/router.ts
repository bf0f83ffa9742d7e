import {
  createRouter,
  createWebHashHistory,
  type NavigationGuard,
  type RouteLocationNormalized,
} from 'vue-router';
import { call } from './api/client';
import DatasetListScreen from './datasets/DatasetListScreen.vue';
import { useToasts } from './stores/toasts';

/** Hands a screen its route's parameters and query as props. Those named `…Id`, and `row`, become numbers. */
export function routeProps({ params, query }: RouteLocationNormalized): Record<string, unknown> {
  const given = Object.entries({ ...query, ...params }).filter(([, value]) => value !== '');
  return Object.fromEntries(
    given.map(([name, value]) => [name, /Id$|^row$/.test(name) ? Number(value) : value]),
  );
}

/** The main process refuses the other screens their data during a blind read, so this spares the reader their errors. */
export const stayInBlindRead: NavigationGuard = async (to, from) => {
  // With no workspace open there is no reader, and the window says why.
  const readerState = await call('labels/readerState').catch(() => null);
  const path = readerState?.blind && `/label/${readerState.blind.datasetId}`;
  if (!path || to.fullPath === path) return true;
  if (from.path === path) useToasts().say('Finish the blind read to open the other screens.');
  return path;
};

const SCREENS = {
  '/datasets': DatasetListScreen,
  '/datasets/import': () => import('./datasets/ImportScreen.vue'),
  '/datasets/import-images': () => import('./images/ImageImportScreen.vue'),
  '/datasets/:datasetId(\\d+)': () => import('./datasets/DatasetScreen.vue'),
  '/datasets/:datasetId(\\d+)/update': () => import('./datasets/UpdateScreen.vue'),
  '/label': () => import('./label/LabelStartScreen.vue'),
  '/label/pack/:token': () => import('./label/packs/OpenPackScreen.vue'),
  '/label/:datasetId(\\d+)': () => import('./label/LabelScreen.vue'),
  '/experiments': () => import('./experiments/history/HistoryScreen.vue'),
  '/experiments/new': () => import('./experiments/form/NewExperimentScreen.vue'),
  '/experiments/compare/:ids([\\d,]+)': () => import('./experiments/CompareScreen.vue'),
  '/experiments/:experimentId(\\d+)': () => import('./experiments/ExperimentScreen.vue'),
  '/models': () => import('./models/ModelListScreen.vue'),
  '/models/:modelId(\\d+)': () => import('./models/ModelScreen.vue'),
  '/models/:modelId(\\d+)/case': () => import('./cases/NewCaseScreen.vue'),
  '/models/:modelId(\\d+)/apply': () => import('./models/ApplyScreen.vue'),
  '/models/:modelId(\\d+)/validations/:applicationId(\\d+)': () => import('./models/ValidationScreen.vue'),
  '/manual/:name?': () => import('./manual/ManualScreen.vue'),
};

export const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    ...Object.entries(SCREENS).map(([path, component]) => ({ path, component, props: routeProps })),
    { path: '/:other(.*)*', redirect: '/datasets' },
  ],
});

router.beforeEach(stayInBlindRead);
router.afterEach((to, from, refused) => {
  if (!refused && to.path !== from.path) useToasts().dropFailedRequests();
});
