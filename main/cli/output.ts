import { wordNotice, type Notice, type Remedy } from '@core/notice';
import { quoted } from '@core/shell-words';
import type { DatasetOrigin } from '@core/data/dataset';
import { familyNames } from '@core/data/network-family';
import { SingleBar } from 'cli-progress';
import { Option } from 'commander';

const SHELL = process.platform === 'win32' ? 'powershell' : 'posix';

export const flagName = (setting: string) =>
  setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function flagOf({ setting, value }: Remedy): string {
  if (value === false) return `--no-${flagName(setting)}`;
  if (value === undefined) return `--${flagName(setting)}`;
  // Set apart, a negative number would be taken for another flag.
  return /^-?\d+$/.test(value)
    ? `--${flagName(setting)}=${value}`
    : `--${flagName(setting)} ${quoted(value, SHELL)}`;
}

export const withFlags = (notice: Notice) => wordNotice(notice, (remedy) => `use ${flagOf(remedy)}`);

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document');
}

/** Prints a command's result: `document` with `--json`, or else the readable sections. */
export function printResult(json: boolean | undefined, document: unknown, sections: () => string[]): void {
  console.log(json ? JSON.stringify(document, null, 2) : sections().join('\n\n'));
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`Warning: ${warning}`);
}

export function textTable(rows: readonly (readonly (string | number)[])[]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, j) => (widths[j] = Math.max(widths[j] ?? 0, `${cell}`.length)));
  const line = (row: (typeof rows)[number]) => row.map((cell, j) => `${cell}`.padEnd(widths[j])).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** Draws a bar on standard error, if that is a terminal, while `work` reports fractions from 0 to 1. */
export async function withProgress<T>(
  title: string,
  work: (report: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  const format = `${title} {bar} {percentage}%, {eta_formatted} left`;
  const bar = new SingleBar({ format, clearOnComplete: true, etaBuffer: 200 });
  bar.start(1, 0);
  try {
    return await work((fraction) => bar.update(fraction));
  } finally {
    bar.stop();
  }
}

/** The selected features and the ten best of the rest. */
export function rankingTable(
  result: { selected: string[]; ranking: { feature: string; score: number }[] },
  origin: DatasetOrigin,
): string {
  const selected = new Set(familyNames(origin, result.selected));
  const rows = result.ranking.map(({ feature, score }, index) => [
    index + 1,
    feature,
    score.toFixed(3),
    selected.has(feature) ? 'yes' : '',
  ]);
  return textTable([
    ['Rank', 'Feature', 'Score', 'Selected'],
    ...rows.filter((row, index) => row[3] || index < selected.size + 10),
  ]);
}
