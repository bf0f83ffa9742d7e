import { standsAlone } from '../data/blocks';
import { columnAtRows, featureColumns, rowsWhere, type Column, type Dataset } from '../data/dataset';
import { distributionByClass, type Distribution } from '../evaluation/distributions';

const MOST_FEATURES = 100;
const MOST_CASES = 2000;

/** A feature's spread in each class, to read one case's value against. */
export interface FeatureProfile extends Distribution {
  readonly title: string;
  readonly meaning: string | null;
}

export function profiledColumns(table: Pick<Dataset, 'columns'>): Column[] {
  return featureColumns(table).filter(standsAlone).slice(0, MOST_FEATURES);
}

/** Of many labelled cases, an evenly spaced sample stands for all. */
export function featureProfiles(
  table: Pick<Dataset, 'columns'>,
  labels: Int32Array,
  classes: number,
): FeatureProfile[] {
  const labelled = rowsWhere({ labels }, (label) => label >= 0);
  const stride = Math.ceil(labelled.length / MOST_CASES);
  const rows = labelled.filter((_, i) => i % stride === 0);
  const sampled = Int32Array.from(rows, (row) => labels[row]);
  return profiledColumns(table).map((column) => ({
    ...distributionByClass(columnAtRows(column, rows), sampled, classes),
    title: column.info?.title ?? column.name,
    meaning: column.info?.meaning ?? null,
  }));
}
