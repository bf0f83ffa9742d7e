import { evenSample } from '@core/data/likeness';
import { argMax, mean, range } from '@core/numbers';
import { createRandom, normal } from '@core/random';

/** Classes that lie apart in the `measures`. The `network` columns are noise. */
export function clusters(rows, measures, network, classes = 8) {
  const random = createRandom(1, 'clusters');
  const labels = Int32Array.from(range(rows), (row) => row % classes);
  function column(block, j) {
    const centres = range(classes).map(() => normal(random, 0, block === 'measures' ? 2 : 0));
    const values = Float64Array.from(labels, (label) => normal(random, centres[label]));
    const name = `${block} ${j}`;
    return {
      name,
      role: 'feature',
      type: 'numeric',
      values,
      info: { title: name, family: '', meaning: '', block },
    };
  }
  const columns = [
    ...range(measures).map((j) => column('measures', j)),
    ...range(network).map((j) => column('network', j)),
  ];
  return { rows, columns, labelName: 'class', classes: range(classes).map(String), labels, origin: {} };
}

/** The share of cases whose nearest on the map is of their own class. */
export function shareBesideTheirOwn({ rows, x, y }, labels) {
  const nearest = (i) =>
    argMax(x.map((_, j) => (j === i ? -Infinity : -((x[i] - x[j]) ** 2) - (y[i] - y[j]) ** 2)));
  return mean(
    evenSample(range(rows.length), 500).map((i) => +(labels[rows[nearest(i)]] === labels[rows[i]])),
  );
}
