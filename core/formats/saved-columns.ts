// Our ARFF and XLSX exports carry each column's role and type, so that neither is guessed again.
import { z } from 'zod';
import { columnRole, columnType, type Dataset } from '../data/dataset';
import type { ReadOptions } from './options';

export const SAVED_SHEET = 'Consilium columns';
export const SAVED_COMMENT = '% consilium-column ';

const savedColumn = z.tuple([z.string(), z.union([columnRole, z.literal('label')]), columnType]);

export function savedColumns({ columns }: Dataset, label: string): z.infer<typeof savedColumn>[] {
  return [
    ...columns.map(({ name, role, type }): z.infer<typeof savedColumn> => [name, role, type]),
    [label, 'label', 'categorical'],
  ];
}

/** Entries that no longer make sense, as after editing by hand, are passed over. */
export function parseSavedColumns(entries: readonly (readonly string[])[]): ReadOptions['like'] {
  const saved = entries
    .map((entry) => savedColumn.safeParse(entry).data)
    .filter((entry) => entry !== undefined);
  if (saved.length === 0) return undefined;
  return {
    label: saved.find(([, role]) => role === 'label')?.[0] ?? null,
    columns: saved.flatMap(([name, role, type]) => (role === 'label' ? [] : [{ name, role, type }])),
  };
}
