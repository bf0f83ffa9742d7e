// A chart as plain data. The screen, the saved pictures and every report are made from it.

/** An index into the class palette, or a colour that stands for no class. */
export type Ink = number | 'accent' | 'muted' | 'text' | 'strongLine';

/** Classes by name, as a dataset or an experiment lists them. */
export type ClassColours = readonly { readonly name: string; readonly colour: number }[];

export const colourOf = (colours: ClassColours, name: string) =>
  colours.find((known) => known.name === name)?.colour;

export interface Axis {
  readonly title: string;
  readonly min?: number;
  readonly max?: number;
  /** Shares from 0 to 1 are shown as percentages. */
  readonly percent?: boolean;
  readonly whole?: boolean;
  readonly logarithmic?: boolean;
  /** The values to mark, in place of round ones. */
  readonly ticks?: readonly number[];
}

/** `low` and `high` are the ends of a 95% interval. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly low?: number;
  readonly high?: number;
}

export interface LineSeries {
  readonly name: string;
  /** A figure that follows the name in the legend, such as an AUC. */
  readonly detail?: string;
  readonly points: readonly Point[];
  readonly ink: Ink;
  /** A thin line to read the others against. */
  readonly reference?: boolean;
  readonly stepped?: boolean;
  /** A line unless said otherwise. `band` shades the intervals, `bars` draws them as whiskers, `mark` rings the points, and `shape` gives them an outline of the series' own. */
  readonly look?: 'dots' | 'band' | 'bars' | 'mark' | 'shape';
}

export interface BarSeries {
  readonly name: string;
  /** One for each label; null for no bar. */
  readonly values: readonly (number | null)[];
  readonly ink: Ink;
}

interface Titled {
  readonly title: string;
  /** How to read it. A report prints it under the title. */
  readonly help?: string;
}

export interface LineChart extends Titled {
  readonly kind: 'lines';
  readonly series: readonly LineSeries[];
  readonly x: Axis;
  readonly y: Axis;
  readonly square?: boolean;
}

export interface BarChart extends Titled {
  readonly kind: 'bars';
  readonly labels: readonly string[];
  readonly series: readonly BarSeries[];
  /** What the labels are. */
  readonly category: string;
  readonly value: Axis;
  /** For labels that are names. Upright bars are for ordered numbers, of which some may go unwritten. */
  readonly horizontal?: boolean;
  readonly stacked?: boolean;
}

export interface MatrixSide {
  readonly title: string;
  readonly labels: readonly string[];
}

export interface MatrixChart extends Titled {
  readonly kind: 'matrix';
  readonly x: MatrixSide;
  readonly y: MatrixSide;
  /** `values[row][column]` sets the shade, and `captions` the text. */
  readonly values: readonly (readonly number[])[];
  readonly captions: readonly (readonly string[])[];
  /** The cases behind each value, for the chart's CSV. */
  readonly counts?: readonly (readonly number[])[];
  readonly measure: string;
  /** A column to outline. */
  readonly marked?: number;
}

export interface ForestChart extends Titled {
  readonly kind: 'forest';
  readonly category: string;
  readonly value: Axis;
  /** Where the dashed line of no effect stands. */
  readonly neutral: number;
  readonly lines: readonly {
    readonly name: string;
    readonly estimate: { readonly value: number; readonly low: number; readonly high: number } | null;
    readonly caption: string;
  }[];
}

export interface FlowBox {
  readonly name: string;
  readonly count: number;
  /** They add up to `count`. */
  readonly parts: readonly { readonly name: string; readonly count: number }[];
}

/** `start` less `excluded` is `kept`, which the `ends` add up to. */
export interface FlowChart extends Titled {
  readonly kind: 'flow';
  readonly start: FlowBox;
  readonly excluded: FlowBox;
  readonly kept: FlowBox;
  readonly ends: readonly FlowBox[];
}

export type Chart = LineChart | BarChart | MatrixChart | ForestChart | FlowChart;
