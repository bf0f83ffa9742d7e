/** The ellipse with the same centre and second moments as a region. */
export interface Ellipse {
  readonly x: number;
  readonly y: number;
  /** Of the long axis, in radians from the x axis. */
  readonly angle: number;
  /** Full lengths, in pixels. */
  readonly major: number;
  readonly minor: number;
}

/** The variance of a unit square, which keeps a line of pixels from having no width. */
const PIXEL_VARIANCE = 1 / 12;

export function ellipseOf(pixels: Int32Array, width: number): Ellipse {
  let [sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    const column = pixels[i] % width;
    const row = (pixels[i] - column) / width;
    sumX += column;
    sumY += row;
    sumXX += column * column;
    sumYY += row * row;
    sumXY += column * row;
  }
  const [x, y] = [sumX / pixels.length, sumY / pixels.length];
  const xx = sumXX / pixels.length - x * x + PIXEL_VARIANCE;
  const yy = sumYY / pixels.length - y * y + PIXEL_VARIANCE;
  const xy = sumXY / pixels.length - x * y;
  const gap = Math.hypot(xx - yy, 2 * xy);
  const axis = (sign: number) => 4 * Math.sqrt((xx + yy + sign * gap) / 2);
  return { x, y, angle: Math.atan2(2 * xy, xx - yy) / 2, major: axis(1), minor: axis(-1) };
}
