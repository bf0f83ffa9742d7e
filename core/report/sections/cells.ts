import type { Estimate } from '../../evaluation/intervals';
import type { MetricName } from '../../evaluation/metrics';
import { formatEstimate, formatGain, gainVerdict } from '../../evaluation/wording';
import { formatCount, percent } from '../../wording';
import { colourOf, type ClassColours } from '../charts/chart';
import { detail, type Text } from '../document';

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** To three significant digits, but never coarser than a whole number. */
export function formatMeasure(value: number): string {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(2);
  return Math.abs(value) >= 1000 ? formatCount(Math.round(value)) : digits.format(value + 0);
}

export const withShare = (count: number, of: number) =>
  of > 0 ? `${formatCount(count)} (${percent(count / of)})` : '–';

/** The value, with its 95% interval beneath it. */
export function estimateCell(estimate: Estimate | null | undefined, metric?: MetricName): Text {
  const [value, interval] = formatEstimate(estimate ?? null, metric).split(/ (?=\()/);
  return estimate ? [{ text: value, estimate }, detail(interval)] : value;
}

/** A figure that is already written with its interval, which goes beneath it. */
export function intervalCell(figure: string): Text {
  const [value, interval] = figure.split(/ (?=\()/);
  return withDetail(value, interval);
}

const TONES = { Better: 'good', Unclear: 'plain', Worse: 'danger' } as const;

export const gainCell = (gain: Estimate): Text => [
  { text: gainVerdict(gain), tone: TONES[gainVerdict(gain)] },
  ` ${formatGain(gain)}`,
];

export const classCell = (name: string, colours: ClassColours): Text => [
  { text: name, colour: colourOf(colours, name) },
];

export const withDetail = (text: string, more?: string | false | null): Text =>
  more ? [text, detail(more)] : text;
