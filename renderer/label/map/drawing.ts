// The map's dots and thumbnails, for the part of it that is in view.
import { rgb, type RGBColor } from 'd3-color';
import type { MapColours } from '@core/contract/map';
import type { MapLayout } from '@core/labelling/map/layout';
import { clamp, range } from '@core/numbers';
import { paletteColour } from '@core/palette';
import type { Theme } from '@core/report/drawing/marks';

/** A point of the map is `left + x * scale` pixels from the left, and `top + y * scale` from the top. */
export interface Frame {
  readonly left: number;
  readonly top: number;
  readonly scale: number;
  readonly width: number;
  readonly height: number;
}

export interface Dots {
  /** Places in the layout. */
  readonly places: readonly number[];
  readonly colour: RGBColor;
  readonly radius: number;
}

export function colourOf(
  entry: MapColours['legend'][number] | undefined,
  { muted, surface }: Theme,
): RGBColor {
  const [own, paper] = [rgb(entry?.colour === undefined ? muted : paletteColour(entry.colour)), rgb(surface)];
  const mixed = (part: 'r' | 'g' | 'b') => Math.round((own[part] + paper[part]) / 2);
  return entry?.faint ? rgb(mixed('r'), mixed('g'), mixed('b')) : own;
}

/** Straight into the pixels: without a graphics card, a canvas cannot fill 50,000 circles in a frame. */
export function stampDots({ data, width, height }: ImageData, { x, y }: MapLayout, frame: Frame, dots: Dots) {
  const density = width / frame.width;
  const [radius, { r: red, g: green, b: blue }] = [dots.radius * density, dots.colour];
  const reach = Math.ceil(radius - 0.5);
  const around = range(2 * reach + 1).map((step) => step - reach);
  const stamp = around
    .flatMap((down) =>
      around.map((across) => [4 * (down * width + across), radius + 0.5 - Math.hypot(across, down)]),
    )
    .filter(([, cover]) => cover > 0);
  const offsets = Int32Array.from(stamp, ([offset]) => offset);
  const covers = Int32Array.from(stamp, ([, cover]) => 230 * clamp(cover, 0, 1));
  const [bytes, { left, top, scale }] = [new Uint8Array(data.buffer), frame];
  for (const place of dots.places) {
    const column = Math.floor((left + x[place] * scale) * density);
    const line = Math.floor((top + y[place] * scale) * density);
    if (column < reach || line < reach || column >= width - reach || line >= height - reach) continue;
    for (let k = 0, centre = 4 * (line * width + column); k < offsets.length; k++) {
      const at = centre + offsets[k];
      bytes[at] += ((red - bytes[at]) * covers[k] + 128) >> 8;
      bytes[at + 1] += ((green - bytes[at + 1]) * covers[k] + 128) >> 8;
      bytes[at + 2] += ((blue - bytes[at + 2]) * covers[k] + 128) >> 8;
    }
  }
}

const SMALLEST_TILE = 58;

/** Squares that are fixed to the map, so that none changes in a pan. Each shows the case nearest its middle. */
export function tilesIn({ x, y }: MapLayout, { left, top, scale, width, height }: Frame) {
  const size = scale * Math.SQRT2 ** Math.ceil(2 * Math.log2(SMALLEST_TILE / scale));
  const tiles = new Map<number, { place: number; left: number; top: number; off: number; count: number }>();
  for (let place = 0; place < x.length; place++) {
    const [across, down] = [(x[place] * scale) / size, (y[place] * scale) / size];
    const [column, line] = [Math.floor(across), Math.floor(down)];
    const [fromLeft, fromTop] = [left + column * size, top + line * size];
    if (fromLeft < -size || fromTop < -size || fromLeft > width || fromTop > height) continue;
    const [key, off] = [column * 2 ** 20 + line, Math.hypot(across - column - 0.5, down - line - 0.5)];
    const tile = tiles.get(key) ?? { place, left: column * size, top: line * size, off, count: 0 };
    if (off < tile.off) [tile.place, tile.off] = [place, off];
    tile.count++;
    tiles.set(key, tile);
  }
  return [...tiles.values()].map((tile) => ({ ...tile, size }));
}

export const pixelOf = ({ x, y }: MapLayout, { left, top, scale }: Frame, place: number) =>
  [left + x[place] * scale, top + y[place] * scale] as const;

/** The places within `reach` pixels of a point, the nearest first. */
export function placesNear(
  { x, y }: MapLayout,
  frame: Frame,
  [across, down]: readonly number[],
  reach: number,
) {
  const [atX, atY] = [(across - frame.left) / frame.scale, (down - frame.top) / frame.scale];
  const gap = (place: number) => (x[place] - atX) ** 2 + (y[place] - atY) ** 2;
  return range(x.length)
    .filter((place) => gap(place) <= (reach / frame.scale) ** 2)
    .sort((a, b) => gap(a) - gap(b));
}
