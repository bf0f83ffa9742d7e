import type { Cell } from '@core/formats/csv';

const measured = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 5, useGrouping: false });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatCell(cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? '';
  if (Number.isSafeInteger(cell)) return String(cell);
  return Math.abs(cell) < 1e-5 || Math.abs(cell) > 1e15 ? cell.toExponential(3) : measured.format(cell);
}

export const formatTime = (iso: string) => moment.format(new Date(iso));

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const SHEET_FORMATS = { csv: 'CSV', xlsx: 'Excel' } as const;
