import type { LearningCurve, NoCurve } from '@core/labelling/learning-curve';
import type { LineChart } from '@core/report/charts/chart';
import { counted, formatCount } from '@core/wording';

export const CURVE_WORDS: Record<(LearningCurve | NoCurve)['verdict'], { short: string; advice: string }> = {
  few: {
    short: 'Too early to tell whether more labels help',
    advice:
      'Only cases drawn at random can tell. It takes 20 of them, with two of each class from different patients. The usual queue brings them up once the typical cases are done, and the Random queue at once.',
  },
  question: {
    short: 'A question about the data is open',
    advice: 'Any figure could be far too good until it is answered. New experiment asks it.',
  },
  many: {
    short: 'Too many labels for a quick curve',
    advice: 'The study “Accuracy by number of labels” draws it in full.',
  },
  chance: {
    short: 'Not yet clearly better than guessing',
    advice: 'More labels may change that, or these features may not tell the classes apart.',
  },
  rising: { short: 'More labels still help', advice: 'Accuracy is still rising, so keep labelling.' },
  unclear: {
    short: 'More labels may still help',
    advice:
      'The cases are too few to tell a rising curve from a level one. More labels will also make the figures surer.',
  },
  level: {
    short: 'More labels now add little',
    advice: 'Accuracy has levelled off. More labels would still make the figures surer.',
  },
};

const inPoints = (share: number) => (100 * share).toFixed(1).replace('-', '−');

export function gainInWords({ points, gain }: LearningCurve): string {
  const [from, to] = points.slice(-2).map(({ labels }) => formatCount(labels));
  return `From ${from} to ${to} labels, it changed by ${inPoints(gain.value)} points (95% CI ${inPoints(gain.low)} to ${inPoints(gain.high)}).`;
}

export function curveChart({ points, chance, cases }: LearningCurve): LineChart {
  const line = points.map(({ labels, value, low, high }) => ({ x: labels, y: value, low, high }));
  return {
    kind: 'lines',
    title: 'Learning curve',
    series: [
      { name: `On ${counted(cases, 'case')} of the fair sample`, ink: 'accent', look: 'band', points: line },
      { name: 'Guessing', ink: 'muted', reference: true, points: line.map(({ x }) => ({ x, y: chance })) },
    ],
    x: { title: 'Labels learned from', ticks: line.map(({ x }) => x) },
    y: { title: 'Balanced accuracy', percent: true, max: 1 },
  };
}
