import type { RouteRecordRaw } from 'vue-router';

export const modelsRoutes: RouteRecordRaw[] = [];
