import { percent } from '../wording';
import type { Estimate } from './intervals';
import type { MetricName } from './metrics';
import type { RiskCheck } from './calibration';
import type { Classes } from './performance';
import type { Prediction } from './predictions';
import type { SampleSize } from './sample-size';

/** Such as "96.1% (94.2 to 97.4)". An AUC is not a share of cases, so it stays on its 0–1 scale. */
export function formatEstimate(estimate: Estimate | null, metric?: MetricName): string {
  if (!estimate) return 'not defined';
  const { value, low, high } = estimate;
  if (metric === 'auc') return `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
  return `${percent(value)} (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`;
}

const hundredths = new Intl.NumberFormat('en', {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: 'negative',
});

/** Such as "0.45 (95% CI -0.06 to 0.97)". */
export function formatKappa({ value, low, high }: Estimate): string {
  return `${hundredths.format(value)} (95% CI ${hundredths.format(low)} to ${hundredths.format(high)})`;
}

/** An interval's end just below zero keeps its sign, or the interval would contradict the verdict. */
const signed = (value: number) => `${value < -1e-9 ? '−' : '+'}${Math.abs(value).toFixed(3)}`;

/** Such as "+0.016 AUC, 95% CI −0.031 to +0.063". */
export function formatGain({ value, low, high }: Estimate): string {
  // No variance among these cases is not the same as certainty.
  if (low === high) return `${signed(value)} AUC, with no interval, as every case gives the same difference`;
  return `${signed(value)} AUC, 95% CI ${signed(low)} to ${signed(high)}`;
}

export const gainVerdict = ({ low, high }: Estimate) => (low > 0 ? 'Better' : high < 0 ? 'Worse' : 'Unclear');

export const formatEventsPerFeature = ({ eventsPerFeature: ratio, candidates }: SampleSize) =>
  `${ratio < 0.1 ? 'under 0.1' : ratio.toFixed(1)} events per ${candidates === undefined ? 'kept feature' : 'candidate feature'}`;

/** Risks that hardly vary give a slope in the thousands, which says nothing. */
const WIDEST_SLOPE = 20;

/** The lines of a calibration table. */
export function riskCheckLines(check: RiskCheck) {
  function shown(figure: 'slope' | 'intercept' | 'brier', digits: number): string {
    const fixed = (value: number) =>
      value
        .toFixed(digits)
        .replace(/^-(?=0\.0+$)/, '')
        .replace('-', '−');
    const [value, interval] = [check[figure], check.intervals?.[figure]];
    if (value === null) return 'not defined';
    if (figure === 'slope' && interval && interval.high - interval.low > WIDEST_SLOPE) return 'not estimable';
    return interval ? `${fixed(value)} (${fixed(interval.low)} to ${fixed(interval.high)})` : fixed(value);
  }
  return [
    ['Observed share', percent(check.observed)],
    ['Expected (mean risk)', percent(check.expected)],
    ['Slope', shown('slope', 2)],
    ['Intercept', shown('intercept', 2)],
    ['Brier score', shown('brier', 3)],
    ['Brier score of one risk for all', check.brierOfPrevalence.toFixed(3)],
  ];
}

/** How a model's class follows from its scores. `risk` is its `decisionRisk`. */
export function decisionSentence(
  positive: string | null,
  risk: number | null,
  unit = 'case',
  byWhen = '',
): string {
  return risk === null
    ? `A ${unit} is given the class that scores highest, which need not be the most probable one.`
    : `A ${unit} is called "${positive}"${byWhen} at a risk of ${percent(risk)} or more.`;
}

/** The one figure that a list gives for a prediction. With a positive class it is that class's risk in every row, whatever was predicted. */
export function surenessColumn({ classes, positive }: Classes, calibrated: boolean, byWhen = '') {
  return {
    title: !calibrated
      ? 'Margin'
      : positive === null
        ? 'Probability of that class'
        : `Risk of ${classes[positive]}${byWhen}`,
    of({
      probabilities,
      confidence,
      margin,
    }: Pick<Prediction, 'probabilities' | 'confidence' | 'margin'>): string {
      const risk = positive === null ? confidence : probabilities?.[positive];
      return typeof risk === 'number' ? percent(risk) : margin.toFixed(2);
    },
  };
}
