export type Shell = 'posix' | 'powershell' | 'cmd';

/** What keeps a meaning inside double quotes. PowerShell takes curly quotes for quotes too. */
const EXPANDED = { posix: /["$`\\!]/, powershell: /["$`“”„]/ };

/** It has no single quotes. With quotes between two percent signs, what they hold is no variable's name. */
const forCmd = (text: string) =>
  (/%.+%/.test(text) ? text.split('%') : [text])
    .map((part) => `"${part.replace(/(\\*)("|$)/g, '$1$1$2$2')}"`)
    .join('%');

/** Text that a shell hands on unchanged, as one argument. Where it can be, it is written so that every shell does. */
export function quoted(text: string, shell: Shell): string {
  if (shell === 'cmd') return forCmd(text);
  if (!EXPANDED[shell].test(text)) return `"${text}"`;
  return `'${shell === 'posix' ? text.replaceAll("'", `'\\''`) : text.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

export const shellWord = (text: string, shell: Shell) =>
  /^[\w.-]+$/.test(text) ? text : quoted(text, shell);

/** A name that begins with a dash would be taken for a flag. */
export const shellFile = (name: string, shell: Shell) => shellWord(name.replace(/^-/, './-'), shell);
