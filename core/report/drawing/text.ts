import { sum } from '../../numbers';
import type { Label } from './marks';

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;
/** From the middle of a line down to its baseline. */
export const HALF_CAP = 4;
/** Every system has one of these, so a saved picture looks the same elsewhere. */
export const PRINT_FONT = 'Arial, Helvetica, sans-serif';

/** In ems, erring on the wide side. No font is at hand on the command line, so text is not measured. */
function characterWidth(character: string): number {
  if (/[ijlI.,:;'|! ]/.test(character)) return 0.29;
  if (/[frt()/-]/.test(character)) return 0.39;
  if (/[mwMW%@]/.test(character)) return 0.93;
  if (/\p{Lu}/u.test(character)) return 0.71;
  return character >= '\u2e80' ? 1 : 0.61;
}

export const textWidth = (text: string) => FONT_SIZE * sum([...text].map(characterWidth));

export const widest = (texts: readonly string[]) => Math.max(0, ...texts.map(textWidth));

/** Breaks after spaces and underscores, and within a word only if it is wider than a line. Nothing is left out. */
export function wrap(text: string, width: number): string[] {
  const pieces = text
    .replace(/\s+/g, ' ')
    .split(/(?<=[ _])/)
    .flatMap((word) => (textWidth(word.trimEnd()) > width ? [...word] : word));
  const lines = [''];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (last && textWidth((last + piece).trimEnd()) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

/** The lines, one under another. `y` is the middle of them all. */
export function centredLines(lines: readonly string[], label: Omit<Label, 'text'>): Label[] {
  const first = label.y - ((lines.length - 1) * LINE_HEIGHT) / 2 + HALF_CAP;
  return lines.map((text, i) => ({ ...label, text, y: first + i * LINE_HEIGHT }));
}

/** A label that reads upwards. */
export function turnedLabel(
  text: string,
  x: number,
  y: number,
  fill: string,
  anchor: Label['anchor'],
): Label {
  return { text, x, y, fill, anchor, turned: true };
}
