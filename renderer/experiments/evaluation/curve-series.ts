import type { ClassCurves } from '@core/evaluation/curves';
import type { Axis, LineSeries } from '../../charts/series';
import { colourOf, type ClassColours } from './class-colours';

export const shareAxis = (title: string): Axis => ({ title, min: 0, max: 1, percent: true });

export function diagonal(name: string): LineSeries {
  return { name, ink: 'strongLine', dashed: true, points: [0, 1].map((end) => ({ x: end, y: end })) };
}

/** One kind of curve for each class that has it, in the class's colour. */
export function classSeries(
  curves: readonly ClassCurves[],
  colours: ClassColours,
  kind: 'roc' | 'precisionRecall' | 'calibration' | 'decision',
): LineSeries[] {
  return curves.flatMap((own) => {
    const points = own[kind];
    return points ? { name: own.class, ink: colourOf(colours, own.class), points } : [];
  });
}
