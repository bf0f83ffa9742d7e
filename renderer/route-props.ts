import type { RouteLocationNormalized } from 'vue-router';

/** Hands a screen its route's parameters and query as props. Those named `…Id`, and `row`, become numbers. */
export function routeProps({ params, query }: RouteLocationNormalized): Record<string, unknown> {
  const given = Object.entries({ ...query, ...params }).filter(([, value]) => value !== '');
  return Object.fromEntries(
    given.map(([name, value]) => [name, /Id$|^row$/.test(name) ? Number(value) : value]),
  );
}
