import type { RouteRecordRaw } from 'vue-router';

export const experimentsRoutes: RouteRecordRaw[] = [];
