import type { RouteRecordRaw } from 'vue-router';

export const imagesRoutes: RouteRecordRaw[] = [];
