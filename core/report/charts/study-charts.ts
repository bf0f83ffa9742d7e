import { studyKinds } from '../../studies/registry';
import type { StudyResult } from '../../studies/result';
import { counted } from '../../wording';
import type { Axis, LineChart, LineSeries } from './chart';

function xAxis({ study, xTitle, series }: StudyResult): Axis {
  return {
    title: xTitle,
    logarithmic: studyKinds[study.kind].logarithmic ?? false,
    ticks: series[0].points.map(({ x }) => x),
  };
}

function banded({ name, points }: StudyResult['series'][number], ink: number): LineSeries {
  return { name, ink, look: 'band', points: points.map(({ mean, ...point }) => ({ ...point, y: mean })) };
}

export function studyChart(result: StudyResult): LineChart {
  const { title, help } = studyKinds[result.study.kind];
  return {
    kind: 'lines',
    title,
    help: `${help} Bands are 95% intervals, from ${counted(result.runs, 'run')}: ${counted(result.study.repeats, 'repeat')} of ${result.folds} folds that all methods share.`,
    series: result.series.map(banded),
    x: xAxis(result),
    y: { title: result.yTitle, percent: true },
  };
}

/** `compared` indexes the result's `differences`. */
export function differenceChart(result: StudyResult, compared: number): LineChart {
  const { points } = result.differences[compared];
  return {
    kind: 'lines',
    title: `Difference of ${result.series[compared + 1].name} from ${result.series[0].name}`,
    help: 'Paired case by case, which tells more than whether two bands overlap.',
    series: [
      banded(result.differences[compared], compared + 1),
      { name: 'No difference', ink: 'muted', reference: true, points: points.map(({ x }) => ({ x, y: 0 })) },
    ],
    x: xAxis(result),
    y: { title: `Difference in ${studyKinds[result.study.kind].measure}`, percent: true },
  };
}

export function differenceVerdict({ study, series, differences }: StudyResult, compared: number): string {
  const { points } = differences[compared];
  const above = points.filter(({ low }) => low > 0).length;
  const below = points.filter(({ high }) => high < 0).length;
  if (above + below === 0) return `No clear difference from ${series[0].name} at any point.`;
  const higherIsBetter = studyKinds[study.kind].measure === 'accuracy';
  return `Clearly better than ${series[0].name} at ${higherIsBetter ? above : below} of ${counted(points.length, 'point')}, and clearly worse at ${higherIsBetter ? below : above}.`;
}
