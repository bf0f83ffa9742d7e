import { groupBy } from './group-by';
import { range } from './numbers';

/** Items from 0 to `size` − 1, each alone until it is joined to another. */
export function disjointSets(size: number) {
  const parents = range(size);
  const rootOf = (item: number) => {
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  };
  return {
    join: (a: number, b: number) => void (parents[rootOf(a)] = rootOf(b)),
    sets: () => [...groupBy(range(size), rootOf).values()],
  };
}
