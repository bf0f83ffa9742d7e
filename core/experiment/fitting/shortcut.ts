// The shortcut check: how well the classes are told apart by what cannot hold the finding.
import { blockOf } from '../../data/blocks';
import { isSourceName } from '../../data/column-names';
import { featureColumns, rowsWhere, type Dataset } from '../../data/dataset';
import { readSurroundings } from '../../data/surroundings';
import type { Outcome } from '../planning/outcome';
import { experimentView } from '../planning/predictors';
import type { Spec } from '../planning/spec';

export const SHORTCUT = 'shortcut';

/**
 * The columns that the check learns from, and what they are called. 'unmeasured' where some labelled image has no
 * surroundings on record, and null where the model does not look at images.
 */
export function shortcutClues(dataset: Dataset, spec: Spec, { truth }: Outcome) {
  const view = experimentView(dataset, spec);
  if (featureColumns(view).every((column) => blockOf(column) === 'clinical')) return null;
  const labelled = rowsWhere({ labels: truth }, (label) => label >= 0);
  const surroundings = readSurroundings(dataset, labelled);
  if (!surroundings) return 'unmeasured';
  const { isOutside, columns } = surroundings;
  if (isOutside) return { columns, title: 'Outside the lesion only', what: 'what lies outside the lesion' };
  const sources = view.columns.filter(
    ({ name, role, type }) => role === 'metadata' && type === 'categorical' && isSourceName(name),
  );
  const traits = ['picture size', 'kind of file', ...sources.map(({ name }) => `“${name}”`)];
  return {
    columns: [...columns, ...sources],
    title: 'Size and source only',
    what: new Intl.ListFormat('en-GB').format(traits),
  };
}
