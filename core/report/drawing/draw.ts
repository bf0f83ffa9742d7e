import type { Chart } from '../charts/chart';
import { drawBars, drawForest } from './bars';
import { drawFlow } from './flow';
import { drawLines } from './lines';
import { PRINT_THEME, type Drawing, type Theme } from './marks';
import { drawMatrix } from './matrix';

/** The text of an A4 page is this wide, and a journal's single column about `COLUMN_WIDTH`. */
const PAGE_WIDTH = 620;
const COLUMN_WIDTH = 380;

/** The chart is as tall as its names and legend need at this width. */
export function drawChart(chart: Chart, width: number, theme: Theme): Drawing {
  switch (chart.kind) {
    case 'lines':
      return drawLines(chart, width, theme);
    case 'bars':
      return drawBars(chart, width, theme);
    case 'matrix':
      return drawMatrix(chart, width, theme);
    case 'forest':
      return drawForest(chart, width, theme);
    case 'flow':
      return drawFlow(chart, width, theme);
  }
}

/** For a report or a saved picture, whatever the theme and the window's size. */
export const drawForPrint = (chart: Chart) =>
  drawChart(chart, chart.kind === 'lines' && chart.square ? COLUMN_WIDTH : PAGE_WIDTH, PRINT_THEME);
