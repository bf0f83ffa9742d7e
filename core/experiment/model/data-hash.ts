import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { currentCases } from '../../data/current-cases';
import type { Dataset } from '../../data/dataset';
import { bytesOf } from '../../stored';

/** SHA-256 of all that an experiment learns from: the features, the groups and the labels. */
export const dataHash = (dataset: Dataset) => hashOf(currentCases(dataset));

function hashOf({ columns, classes, labels }: Pick<Dataset, 'columns' | 'classes' | 'labels'>): string {
  const hash = sha256.create();
  const addText = (value: unknown) => hash.update(utf8ToBytes(JSON.stringify(value)));
  for (const column of columns.filter(({ role }) => role === 'feature' || role === 'group')) {
    addText([column.name, column.role, column.type === 'numeric' ? null : column.levels]);
    // NaN has many bit patterns, so a missing value is hashed as Infinity, which no cell holds.
    const cells =
      column.type === 'numeric'
        ? column.values.map((value) => (Number.isNaN(value) ? Infinity : value))
        : column.codes;
    hash.update(bytesOf(cells));
  }
  addText(classes);
  return bytesToHex(hash.update(bytesOf(labels)).digest());
}

/** Of the named columns alone, whatever their role or order in the table. */
export function columnsHash({ columns }: Dataset, named: readonly { name: string }[]): string {
  const byName = new Map(columns.map((column) => [column.name, { ...column, role: 'feature' as const }]));
  const picked = named.flatMap(({ name }) => byName.get(name) ?? []);
  return hashOf({ columns: picked, classes: [], labels: new Int32Array() });
}
