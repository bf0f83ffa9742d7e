export const LIMITS = {
  rows: 500_000,
  columns: 100_000,
  cells: 50_000_000,
  /** Of a table of tiles, which is held in single precision and never as text. */
  tileValues: 500_000_000,
  fileBytes: 1024 ** 3,
  classes: 50,
  imagePixels: 100_000_000,
} as const;

/** Nothing that leaves the workspace names a category, or describes a group, of fewer patients than this. */
export const FEWEST_PATIENTS = 5;

/** A score on paper has no more items than this. */
export const MOST_CARD_ITEMS = 8;
