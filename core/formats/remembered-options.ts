// Which reading options a recipe keeps. One that is named in no list here is kept, so a new option is too.
import type { Recipe } from '../data/recipe';
import { notice, type Notice } from '../notice';
import { listed } from '../wording';
import { readOptions, type ReadOptions } from './options';

type Setting = keyof ReadOptions;
type Settings = Record<string, unknown>;

/** They belong to one file, or the dataset's own columns say them. */
const FORGOTTEN: readonly string[] = [
  ...(['encoding', 'delimiter', 'decimal', 'keepRows', 'scale', 'like', 'commaLists'] satisfies Setting[]),
  ...(['label', 'id', 'group', 'roles', 'types'] satisfies Setting[]),
];
/** Where the table is in its file. They hold only as long as they lead to the same columns. */
const LAYOUT: readonly string[] = [
  ...(['sheet', 'header', 'skipRows', 'headerRow', 'headerRows', 'transpose'] satisfies Setting[]),
];
const OPPOSITES = [
  ['missing', 'notMissing'],
  ['missingIn', 'notMissingIn'],
  ['unlabelled', 'notMissing'],
];

const where = (options: Settings, test: (setting: string) => boolean): Settings =>
  Object.fromEntries(
    Object.entries(options).filter(([setting, value]) => value !== undefined && test(setting)),
  );

const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;

export const toRemember = (options: ReadOptions) =>
  where(options, (setting) => !FORGOTTEN.includes(setting) && !isEmptyList((options as Settings)[setting]));

/** A recipe may come from a model file, so each option is checked, and one that makes no sense is passed over. */
function parsed(options: Settings): ReadOptions {
  const sound = Object.entries(toRemember(options)).flatMap(([setting, value]) =>
    Object.entries(readOptions.safeParse({ [setting]: value }).data ?? {}),
  );
  return Object.fromEntries(sound);
}

export const layoutOf = (options: Settings = {}) => parsed(where(options, (one) => LAYOUT.includes(one)));
export const valueRulesOf = (options: Settings = {}) =>
  parsed(where(options, (one) => !LAYOUT.includes(one)));

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Lists grow, and where the two disagree the later one wins. */
export function mergeOptions<Later extends Settings>(earlier: Settings, later: Later): Later {
  const merged = { ...earlier, ...where(later, () => true) };
  for (const [setting, value] of Object.entries(earlier)) {
    if (!Array.isArray(value) || setting === 'oneHot') continue;
    const opposites = OPPOSITES.filter((pair) => pair.includes(setting)).flat();
    const said = new Set(
      [setting, ...opposites].flatMap((one) => itemsOf(later[one]).map((item) => JSON.stringify(item))),
    );
    merged[setting] = [
      ...value.filter((item) => !said.has(JSON.stringify(item))),
      ...itemsOf(later[setting]),
    ];
  }
  return merged as Later;
}

/** An option that is a list of pairs names a column in each. Those for which `nameOf` has no name are dropped. */
export function renamingColumns<Options extends Settings>(
  options: Options,
  nameOf: (column: string) => string | undefined,
): Options {
  const renamed = (item: unknown) => {
    if (!Array.isArray(item)) return [item];
    const name = nameOf(String(item[0]));
    return name === undefined ? [] : [[name, ...item.slice(1)]];
  };
  return Object.fromEntries(
    Object.entries(options).map(([setting, value]) => [
      setting,
      Array.isArray(value) ? value.flatMap(renamed) : value,
    ]),
  ) as Options;
}

export function missingCodesOf({ options }: Recipe, column: string): string[] {
  return (valueRulesOf(options).missingIn ?? []).flatMap(([name, code]) => (name === column ? code : []));
}

export function rememberedNotices({ missing = [], missingIn = [], unlabelled = [] }: ReadOptions): Notice[] {
  const rules = [
    ...missing.map((token) => `"${token}" is missing`),
    ...missingIn.map(([column, token]) => `"${token}" is missing in "${column}"`),
    ...unlabelled.map((token) => `"${token}" is unlabelled`),
  ];
  return rules.length > 0 ? [notice(`As in the earlier file, ${listed(rules)}.`)] : [];
}
