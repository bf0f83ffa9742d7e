// Writes slides as scanners do: a BigTIFF pyramid of JPEG tiles, headed as Aperio's or as OME's.
import { closeSync, openSync, writeSync } from 'node:fs';
import type { Picture } from '@core/imaging/raster';
import { range } from '@core/numbers';
import { createRandom } from '@core/random';
import { withVips } from '../../main/codecs/vips';

export function flatTile(colour: readonly number[], side = 224): Picture {
  return { width: side, height: side, rgb: new Uint8Array(3 * side * side).map((_, i) => colour[i % 3]) };
}

/** Grainy eosin with `nuclei` dark dots, which is enough to pass for tissue and to tell two kinds apart. */
export function tissueTile(seed: number, nuclei = 40, side = 224): Picture {
  const random = createRandom(seed, 'tissue');
  const { rgb } = flatTile([225, 160, 200], side);
  for (let dot = 0; dot < nuclei; dot++) {
    const [x, y] = range(2).map(() => 5 + Math.floor(random() * (side - 10)));
    for (let down = -5; down <= 5; down++)
      for (let across = -5; across <= 5; across++)
        if (Math.hypot(across, down) < 5) rgb.set([90, 50, 140], 3 * ((y + down) * side + x + across));
  }
  for (let i = 0; i < rgb.length; i += 3) {
    const grain = 24 * (random() - 0.5);
    for (let band = 0; band < 3; band++) rgb[i + band] += grain;
  }
  return { width: side, height: side, rgb };
}

export interface SlidePlan {
  readonly width: number;
  readonly height: number;
  /** A square of `side` pixels, or null for glass. Return the same objects again, and a huge slide is written quickly. */
  tileAt(column: number, row: number): Picture | null;
  /** A multiple of 16. By default 224, so that the slide's tiles are those that are measured. */
  readonly side?: number;
  readonly micronsPerPixel?: number;
  /** Stored as Aperio stores the picture of a slide's label. */
  readonly label?: Picture;
  /** Further text for the header, such as a patient's name. */
  readonly text?: string;
  readonly format?: 'aperio' | 'ome' | 'tiff';
  /** Each is a quarter as wide as the one before. From 1 to 3, which is the default. */
  readonly levels?: number;
  /** Bare tiles keep their exact pixels. Planar ones are bare too. */
  readonly storage?: 'jpeg' | 'bare' | 'planar';
}

export const GLASS = [243, 243, 243];

function shrunk({ rgb, width }: Picture, by: number): Picture {
  const side = width / by;
  const sums = new Float32Array(3 * side * side);
  for (let y = 0, i = 0; y < width; y++)
    for (let x = 0; x < width; x++)
      for (let band = 0; band < 3; band++)
        sums[3 * (Math.floor(y / by) * side + Math.floor(x / by)) + band] += rgb[i++] / by ** 2;
  return { width: side, height: side, rgb: Uint8Array.from(sums, Math.round) };
}

function remembered<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}

const longs = (values: number[]) => Buffer.from(BigUint64Array.from(values, BigInt).buffer);
const shorts = (values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
type Fields = Record<number, number[] | string>;

export async function writeSlide(path: string, plan: SlidePlan): Promise<string> {
  const { width, height, side = 224, micronsPerPixel, label, text = '' } = plan;
  const { format = 'aperio', levels = 3, storage = 'jpeg' } = plan;
  const file = openSync(path, 'w');
  let end = 16;
  const append = (bytes: Uint8Array) => (end += writeSync(file, bytes, 0, bytes.length, end)) - bytes.length;

  function directory(fields: Fields, next = 0): number {
    const entries = Object.entries(fields).map(([tag, value]) => {
      const isText = typeof value === 'string';
      const isFraction = tag === '282' && !isText;
      const data = isText
        ? Buffer.from(`${value}\0`)
        : isFraction
          ? Buffer.from(Uint32Array.from(value).buffer)
          : longs(value);
      const [type, count] = isText ? [2, data.length] : isFraction ? [5, 1] : [16, value.length];
      const held = data.length > 8 ? longs([append(data)]) : Buffer.concat([data], 8);
      return Buffer.concat([shorts([Number(tag), type]), longs([count]), held]);
    });
    return append(Buffer.concat([longs([entries.length]), ...entries, longs([next])]));
  }

  const glass = flatTile(GLASS, side);
  const sourceAt = (column: number, row: number) =>
    (column * side < width && row * side < height && plan.tileAt(column, row)) || glass;
  const encode = remembered(async ({ rgb }: Picture): Promise<Uint8Array[]> => {
    if (storage === 'bare') return [rgb];
    if (storage === 'planar') return range(3).map((band) => rgb.filter((_, i) => i % 3 === band));
    return withVips((vips, keep) => [
      keep(vips.Image.newFromMemory(rgb, side, side, 3, vips.BandFormat.uchar)).jpegsaveBuffer({
        Q: 85,
        keep: 'none',
      }),
    ]);
  });

  async function level(shrink: number): Promise<Fields> {
    const small = remembered((tile: Picture) => shrunk(tile, shrink));
    function tileAt(column: number, row: number): Picture {
      if (shrink === 1) return sourceAt(column, row);
      const [rgb, part] = [new Uint8Array(3 * side * side), side / shrink];
      for (const i of range(shrink ** 2)) {
        const [across, down] = [i % shrink, Math.floor(i / shrink)];
        const from = small(sourceAt(column * shrink + across, row * shrink + down)).rgb;
        for (let y = 0; y < part; y++)
          rgb.set(
            from.subarray(3 * y * part, 3 * (y + 1) * part),
            3 * ((down * part + y) * side + across * part),
          );
      }
      return { width: side, height: side, rgb };
    }
    const size = [Math.floor(width / shrink), Math.floor(height / shrink)];
    const planes: number[][][] = [[], [], []];
    for (const row of range(Math.ceil(size[1] / side)))
      for (const column of range(Math.ceil(size[0] / side)))
        (await encode(tileAt(column, row))).forEach((bytes, plane) =>
          planes[plane].push([append(bytes), bytes.length]),
        );
    return {
      254: [Number(shrink > 1 && format !== 'aperio')],
      256: [size[0]],
      257: [size[1]],
      258: [8, 8, 8],
      259: [storage === 'jpeg' ? 7 : 1],
      262: [storage === 'jpeg' ? 6 : 2],
      277: [3],
      284: [storage === 'planar' ? 2 : 1],
      322: [side],
      323: [side],
      324: planes.flat().map(([start]) => start),
      325: planes.flat().map(([, length]) => length),
    };
  }

  const pages: Fields[] = [];
  for (const depth of range(levels)) pages.push(await level(4 ** depth));
  const [full] = pages;
  if (format === 'aperio') {
    full[270] = `Aperio Image Library v12\n${width}x${height}|${micronsPerPixel ? `MPP = ${micronsPerPixel}|` : ''}Filename = ${text}`;
  } else if (format === 'ome') {
    const scale = micronsPerPixel ? ` PhysicalSizeX="${1000 * micronsPerPixel}" PhysicalSizeXUnit="nm"` : '';
    full[270] = `<OME><Image Name="${text}"><Pixels SizeX="${width}" SizeY="${height}"${scale}/></Image></OME>`;
    if (levels > 1) full[330] = pages.splice(1).map((page) => directory(page));
  } else if (micronsPerPixel)
    Object.assign(full, { 282: [Math.round(1e7 / micronsPerPixel), 1000], 296: [3] });
  if (label) {
    const strip = { 273: [append(label.rgb)], 278: [label.height], 279: [label.rgb.length] };
    const colour = { 258: [8, 8, 8], 259: [1], 262: [2], 277: [3] };
    pages.push({
      254: [1],
      256: [label.width],
      257: [label.height],
      270: 'Aperio\nlabel',
      ...colour,
      ...strip,
    });
  }
  const start = pages.reduceRight((next, page) => directory(page, next), 0);
  writeSync(file, Buffer.concat([Buffer.from('II+\0'), shorts([8, 0]), longs([start])]), 0, 16, 0);
  closeSync(file);
  return path;
}
