// Which columns a reader may see, in a pack or in a blind read at this computer.
import { cellValue, rowsWhere, type Column, type Dataset } from '../../data/dataset';
import { withholdingReasons } from '../../data/disclosure';
import { patientColumn } from '../../data/identity';
import { evenSample } from '../../data/likeness';
import { classKey } from '../../data/spelling';
import { hindsightEvidence } from '../../evidence/hindsight';
import { groupBy } from '../../group-by';

/** A column that spells the label of this share of the labelled cases is a copy of the labels. */
const COPY_SHARE = 0.9;
const FEWEST_FOR_A_CODE = 10;
const LABELS_COMPARED = 500;
const MOST_OFFERED = 500;

export interface OfferedColumn {
  readonly name: string;
  readonly isFeature: boolean;
  /** Why it goes into no pack, as in "names the cases". */
  readonly withheld: string | null;
  /** Why a blind reader must not see it. */
  readonly giveaway: string | null;
}

/** By the classes' names, or by a code such as M and B, where each value goes with one class and each class with one value. */
function repeatsLabels(column: Column, { classes, labels }: Dataset, labelled: readonly number[]): boolean {
  const filled = labelled.filter((row) => cellValue(column, row) !== null);
  const same = filled.filter(
    (row) => classKey(String(cellValue(column, row))) === classKey(classes[labels[row]]),
  );
  if (column.type !== 'numeric' && filled.length > 0 && same.length >= COPY_SHARE * filled.length)
    return true;
  const byValue = [...groupBy(filled, (row) => cellValue(column, row)).values()];
  return (
    filled.length >= FEWEST_FOR_A_CODE &&
    byValue.length > 1 &&
    byValue.length === new Set(filled.map((row) => labels[row])).size &&
    byValue.every((own) => own.every((row) => labels[row] === labels[own[0]]))
  );
}

/** Details first. What was measured from an image is not offered, as the reader has the image. */
export function offeredColumns(dataset: Dataset): OfferedColumn[] {
  const reasonFor = withholdingReasons(dataset);
  const offered = dataset.columns
    .filter(({ role, info }) => role !== 'id' && role !== 'ignored' && !info)
    .sort((a, b) => Number(a.role === 'feature') - Number(b.role === 'feature'))
    .slice(0, MOST_OFFERED);
  const cleared = offered.filter((column) => reasonFor(column) === null);
  const asFeatures = cleared.map((column): Column => ({ ...column, role: 'feature' }));
  const patient = patientColumn(dataset) ?? [];
  const telling = new Set(
    hindsightEvidence({ ...dataset, columns: asFeatures.concat(patient) }).map(({ column }) => column),
  );
  const labelled = evenSample(
    rowsWhere(dataset, (label) => label >= 0),
    LABELS_COMPARED,
  );
  return offered.map((column) => {
    const withheld = reasonFor(column);
    const tells = () =>
      repeatsLabels(column, dataset, labelled)
        ? 'repeats the labels'
        : telling.has(column.name)
          ? 'tells the label'
          : null;
    return {
      name: column.name,
      isFeature: column.role === 'feature',
      withheld,
      giveaway: withheld ?? tells(),
    };
  });
}
