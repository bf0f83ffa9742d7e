import { SingleBar } from 'cli-progress';
import { Option } from 'commander';
import type { Caution } from '@core/cautions';
import { textsOf, wordNotice, type Notice, type Remedy } from '@core/notice';
import { quoted } from '@core/shell-words';
import { inert, STEERING } from '@core/strings';

// Of Windows' two shells, only cmd sets PROMPT.
const SHELL = process.platform !== 'win32' ? 'posix' : process.env.PROMPT ? 'cmd' : 'powershell';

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

export const jsonOption = () => new Option('--json', 'print one JSON document');

/** Prints a command's result: `document` with `--json`, or else the readable sections. */
export function printResult(json: boolean | undefined, document: unknown, sections: () => string[]): void {
  const escaped = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(
    json ? JSON.stringify(document, null, 2).replace(STEERING, escaped) : inert(sections().join('\n\n')),
  );
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(inert(`Warning: ${warning}`));
}

/**
 * Draws a bar on standard error, if that is a terminal, while `work` reports fractions from 0 to 1. Its latest remark
 * stands beside the bar; a log gets only the first.
 */
export async function withProgress<T>(
  title: string,
  work: (report: (fraction: number) => void, remark: (text: string) => void) => Promise<T>,
): Promise<T> {
  const format = `${title} {bar} {percentage}%, {eta_formatted} left. {remark}`;
  const bar = new SingleBar({ format, barsize: 10, clearOnComplete: true, etaBuffer: 200 });
  bar.start(1, 0, { remark: '' });
  let isLogged = process.stderr.isTTY;
  function remark(text: string): void {
    bar.update({ remark: text });
    if (!isLogged) console.error(text);
    isLogged = true;
  }
  try {
    return await work((fraction) => bar.update(fraction), remark);
  } finally {
    bar.stop();
  }
}

/** A notice says what its caution does, and then names the cases. */
export const unsaid = (cautions: readonly Caution[], notices: readonly Notice[]) =>
  cautions.filter(({ text }) => !notices.some((said) => said.text.startsWith(text)));

/** What reading a table found, with the flags that answer it, and then the cautions that say something else. */
export function printNotices(
  notices: readonly Notice[],
  cautions: readonly Caution[] = [],
  more: readonly string[] = [],
): string[] {
  const warnings = [...notices.map(withFlags), ...textsOf(unsaid(cautions, notices)), ...more];
  printWarnings(warnings);
  return warnings;
}
