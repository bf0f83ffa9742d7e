import type { InjectionKey } from 'vue';

/** Where a document's mention of a case leads. */
export const CASE_ROUTE: InjectionKey<(row: number) => string> = Symbol('case route');
