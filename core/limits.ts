export const LIMITS = {
  rows: 500_000,
  columns: 100_000,
  cells: 50_000_000,
  fileBytes: 1024 ** 3,
  classes: 50,
  imagePixels: 100_000_000,
} as const;
