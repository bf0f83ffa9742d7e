import { z } from 'zod';
import {
  columnRole,
  columnType,
  EXCLUDED,
  rowNumber,
  UNLABELLED,
  type Column,
  type Dataset,
  type DatasetOrigin,
  type SetAside,
} from '../data/dataset';
import { parseNetworkStamp } from '../data/network';
import { parseScaleStamp } from '../data/scale';
import { recipe } from '../data/recipe';
import { InputError } from '../errors';
import { listed } from '../wording';
import { recipeKeepingValues } from './missing';
import type { EarlierTable } from './options';
import { valueRulesOf } from './remembered-options';

/** The column in which a table of image features names its extractor, as "dermoscopy/1". */
export const EXTRACTOR_COLUMN = 'consilium_extractor';

const STAMP = /^([a-z][\w+-]*)\/(\d+)([:@][^+,]+)?(?:\+(only\+)?([^,]+))?$/;

export function stampedOrigin(columns: readonly Column[]): DatasetOrigin {
  const column = columns.find(({ name }) => name === EXTRACTOR_COLUMN);
  if (!column || column.type === 'numeric') return {};
  const [, modality, version, at = '', only, stamp] = STAMP.exec(column.levels.join()) ?? [];
  const network = stamp ? parseNetworkStamp(stamp) : undefined;
  const scale = parseScaleStamp(at);
  if (modality === undefined || !scale || (stamp && !network)) {
    throw new InputError(
      `Column "${EXTRACTOR_COLUMN}" must name one extractor, but has: ${listed(column.levels, 5)}.`,
    );
  }
  return {
    extractor: {
      modality,
      version: Number(version),
      ...scale,
      ...(network && { network }),
      ...(only && { networkOnly: true }),
    },
  };
}

// A label column cannot say that a case is excluded or unsure, so our exports add a column that does.

export const STATE_COLUMN = 'consilium_state';

/** By row, what the column holds: "unsure", or "excluded: out of focus". */
export function stateCells({ labels, setAside = [] }: Dataset): Map<number, string> {
  const cells = new Map<number, string>();
  labels.forEach((label, row) => label === EXCLUDED && cells.set(row, 'excluded'));
  for (const { row, state, note } of setAside) cells.set(row, note ? `${state}: ${note}` : state);
  return cells;
}

/** An unsure case that has since been given a label in the file has that label. */
export function withStates(dataset: Dataset, cells: readonly string[]): Dataset {
  const labels = dataset.labels.slice();
  const setAside = cells.flatMap((cell, row): SetAside | [] => {
    if (cell === '') return [];
    const [, state, note = null] = /^(excluded|unsure)(?::\s*(.+))?$/is.exec(cell) ?? [];
    if (state === undefined) {
      throw new InputError(
        `Column "${STATE_COLUMN}" has "${cell}" in data row ${rowNumber(row)}. It may hold "excluded", "unsure" or nothing.`,
      );
    }
    if (state.toLowerCase() === 'unsure')
      return labels[row] === UNLABELLED ? { row, state: 'unsure', note } : [];
    labels[row] = EXCLUDED;
    return { row, state: 'excluded', note };
  });
  return { ...dataset, labels, setAside };
}

// Our ARFF and XLSX exports carry each column's role and type, the classes and the recipe, so that none is guessed again.

export const SAVED_SHEET = 'Consilium columns';
export const SAVED_COMMENT = '% consilium-column ';

/** What it is about, what kind of entry it is, and its value. */
type Entry = [string, string, string];

const savedColumn = z.tuple([z.string(), z.union([columnRole, z.literal('label')]), columnType]);

export function savedColumns(dataset: Dataset, label: string): Entry[] {
  const { columns, classes } = dataset;
  const { options, units, formerNames, classSpellings, caseKey = [] } = recipeKeepingValues(dataset, label);
  const entries = (kind: string, pairs: readonly (readonly [string, string])[]) =>
    pairs.map(([subject, value]): Entry => [subject, kind, value]);
  return [
    ...columns.map(({ name, role, type }): Entry => [name, role, type]),
    [label, 'label', 'categorical'],
    ...classes.map((name): Entry => [label, 'class', name]),
    [label, 'cases', String(dataset.rows)],
    ...caseKey.map((name): Entry => [label, 'case key', name]),
    ...entries('spelling of', classSpellings),
    ...entries('unit', units),
    ...entries('former name of', formerNames),
    ...Object.entries(valueRulesOf(options)).map(([name, value]): Entry => [
      name,
      'option',
      JSON.stringify(value),
    ]),
  ];
}

function parseOption([name, json]: [string, string]): [string, unknown][] {
  try {
    return [[name, JSON.parse(json)]];
  } catch {
    return [];
  }
}

/** Entries that no longer make sense, as after editing by hand, are passed over. */
export function parseSavedColumns(entries: readonly (readonly string[])[]): EarlierTable | undefined {
  const saved = entries
    .map((entry) => savedColumn.safeParse(entry).data)
    .filter((entry) => entry !== undefined);
  if (saved.length === 0) return undefined;
  const pairs = (wanted: string) =>
    entries.flatMap(([subject, kind, value]): [string, string][] =>
      kind === wanted && value ? [[subject, value]] : [],
    );
  return {
    label: saved.find(([, role]) => role === 'label')?.[0] ?? null,
    columns: saved.flatMap(([name, role, type]) => (role === 'label' ? [] : [{ name, role, type }])),
    classes: pairs('class').map(([, name]) => name),
    rows: Number(pairs('cases')[0]?.[1]) || undefined,
    recipe: recipe.parse({
      ...(pairs('case key').length > 0 && { caseKey: pairs('case key').map(([, name]) => name) }),
      options: valueRulesOf(Object.fromEntries(pairs('option').flatMap(parseOption))),
      units: pairs('unit'),
      formerNames: pairs('former name of'),
      classSpellings: pairs('spelling of'),
    }),
  };
}
