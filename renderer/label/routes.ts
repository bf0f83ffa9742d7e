import type { RouteRecordRaw } from 'vue-router';

export const labelRoutes: RouteRecordRaw[] = [];
