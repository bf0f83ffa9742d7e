// Photographs in DICOM files. Of the header, only the patient's id ever leaves this file.
import dicomParser, { type DataSet } from 'dicom-parser';
import { InputError } from '@core/errors';
import { DICOM_SLIDE } from '@core/folders/file-formats';
import { range } from '@core/numbers';
import type { Photo } from './decode';
import { checkPixels } from './vips';

const TAG = {
  storedClass: 'x00020002',
  syntax: 'x00020010',
  modality: 'x00080060',
  patientId: 'x00100020',
  samples: 'x00280002',
  photometric: 'x00280004',
  planar: 'x00280006',
  frames: 'x00280008',
  rows: 'x00280010',
  columns: 'x00280011',
  bits: 'x00280100',
  paletteLayout: 'x00281101',
  palettes: ['x00281201', 'x00281202', 'x00281203'],
  profile: 'x00282000',
  pixels: 'x7fe00010',
} as const;

const VISIBLE_LIGHT = /^1\.2\.840\.10008\.5\.1\.4\.1\.1\.77\.1\./;
const SECONDARY_CAPTURE = /^1\.2\.840\.10008\.5\.1\.4\.1\.1\.7(\.\d)?$/;
/** A secondary capture may as well be the screen of a CT scanner. */
const CAMERAS = /^(XC|DMS|ES|GM|SM|OP|OT|SC)?$/;
const PACKING: Record<string, 'none' | 'jpeg' | 'rle' | undefined> = {
  '1.2.840.10008.1.2': 'none',
  '1.2.840.10008.1.2.1': 'none',
  '1.2.840.10008.1.2.4.50': 'jpeg',
  '1.2.840.10008.1.2.4.51': 'jpeg',
  '1.2.840.10008.1.2.5': 'rle',
};
/** What anonymisers write for everyone. */
const NOBODY = /^(anon\p{L}*|unknown|none|null|removed|n\/?a|[\W0x_]*)$/iu;
const AS_PNG = 'Export it as PNG from your DICOM viewer.';

/** Refuses what is no photograph. Without `isWhole`, the file's beginning is enough. */
function parsePhoto(file: Buffer, isWhole: boolean) {
  const meta = dicomParser.readPart10Header(file);
  const kind = meta.string(TAG.storedClass) ?? '';
  if (kind === DICOM_SLIDE.storedClass) throw new InputError(DICOM_SLIDE.refusal);
  const noPhoto = new InputError(
    `The DICOM file is no photograph, and radiology is not read. If a single picture of it is what you need: ${AS_PNG}`,
  );
  if (!VISIBLE_LIGHT.test(kind) && !SECONDARY_CAPTURE.test(kind)) throw noPhoto;
  const packing = PACKING[meta.string(TAG.syntax) ?? ''];
  if (!packing)
    throw new InputError(`Only uncompressed, baseline JPEG and RLE pictures are read from DICOM. ${AS_PNG}`);
  const header = dicomParser.parseDicom(file, isWhole ? {} : { untilTag: TAG.rows });
  if (!header.elements[TAG.rows]) throw new RangeError('The header is cut short.');
  if (SECONDARY_CAPTURE.test(kind) && !CAMERAS.test(header.string(TAG.modality) ?? '')) throw noPhoto;
  if ((header.intString(TAG.frames) ?? 1) > 1)
    throw new InputError('The DICOM file holds several frames. Export the one that you need as PNG.');
  return { header, packing };
}

export function patientIn(beginning: Buffer): string | undefined {
  const id = parsePhoto(beginning, false).header.string(TAG.patientId) ?? '';
  return NOBODY.test(id) ? undefined : id;
}

function bytesOf(header: DataSet, tag: string): Buffer {
  const { dataOffset = 0, length = 0 } = header.elements[tag] ?? {};
  return (header.byteArray as Buffer).subarray(dataOffset, dataOffset + length);
}

/** PackBits, with a segment for each sample. */
function unpackRuns(frame: Buffer, samples: number, pixels: number): Buffer {
  const planes = Buffer.alloc(samples * pixels);
  for (const sample of range(samples)) {
    const plane = planes.subarray(sample * pixels, (sample + 1) * pixels);
    for (let from = frame.readUInt32LE(4 + 4 * sample), to = 0; to < pixels;) {
      const code = frame.readInt8(from++);
      if (code >= 0) {
        to += frame.copy(plane, to, from, from + code + 1);
        from += code + 1;
      } else if (code > -128) plane.fill(frame.readUInt8(from++), to, (to = Math.min(pixels, to + 1 - code)));
    }
  }
  return planes;
}

/** Says that a JPEG's planes are red, green and blue. A marker of the stream's own overrules it. */
const ADOBE_RGB = Buffer.from('ffd8ffee000e41646f626500640000000000', 'hex');
/** A frame of three planes that are not subsampled, as only luminance and chroma can be. */
// eslint-disable-next-line no-control-regex -- It is binary.
const FULL_PLANES = /\xff[\xc0\xc1]\0\x11\x08[^]{4}\x03([^]\x11[^]){3}/;

function paletteOf(header: DataSet): Uint8Array[] {
  const [entries, firstLevel] = [0, 1].map((at) => header.uint16(TAG.paletteLayout, at) ?? 0);
  return TAG.palettes.map((tag) => {
    const table = bytesOf(header, tag);
    const size = table.length >= 2 * entries ? 2 : 1;
    // Some writers put 8 bits into the lower half of each entry.
    const high = Number(size === 2 && table.some((byte, i) => i % 2 === 1 && byte > 0));
    const entryOf = (level: number) => Math.min(Math.max(level - firstLevel, 0), table.length / size - 1);
    return Uint8Array.from(range(256), (level) => table.readUInt8(size * entryOf(level) + high));
  });
}

/** `sample` gives a pixel's stored samples. */
function colourReader(
  header: DataSet,
  photometric: string,
  sample: (pixel: number, which: number) => number,
) {
  if (photometric === 'RGB') return sample;
  if (photometric === 'MONOCHROME2') return (pixel: number) => sample(pixel, 0);
  if (photometric === 'MONOCHROME1') return (pixel: number) => 255 - sample(pixel, 0);
  if (photometric === 'PALETTE COLOR') {
    const palette = paletteOf(header);
    return (pixel: number, colour: number) => palette[colour][sample(pixel, 0)];
  }
  if (!photometric.startsWith('YBR_FULL'))
    throw new InputError(`The DICOM file has a rare kind of colour that is not read. ${AS_PNG}`);
  const [ofBlue, ofRed] = [
    [0, -0.344136, 1.772],
    [1.402, -0.714136, 0],
  ];
  return (pixel: number, colour: number) =>
    sample(pixel, 0) + ofBlue[colour] * (sample(pixel, 1) - 128) + ofRed[colour] * (sample(pixel, 2) - 128);
}

export function readDicom(file: Buffer): Photo {
  const { header, packing } = parsePhoto(file, true);
  const [width, height, samples, bits] = [TAG.columns, TAG.rows, TAG.samples, TAG.bits].map(
    (tag) => header.uint16(tag) ?? 0,
  );
  checkPixels({ width, height });
  if (bits !== 8)
    throw new InputError(`The DICOM file has ${bits} bits a sample, and only 8 are read. ${AS_PNG}`);
  const photometric = header.string(TAG.photometric) ?? '';
  if (samples !== (/^(RGB|YBR)/.test(photometric) ? 3 : 1))
    throw new RangeError('The samples do not fit the colours.');
  const profile = header.elements[TAG.profile] && bytesOf(header, TAG.profile);
  const element = header.elements[TAG.pixels];
  const frame =
    packing === 'none'
      ? bytesOf(header, TAG.pixels)
      : Buffer.from(
          dicomParser.readEncapsulatedPixelDataFromFragments(header, element, 0, element.fragments?.length),
        );
  if (packing === 'jpeg') {
    const isRgb = photometric === 'RGB' && FULL_PLANES.test(frame.toString('latin1'));
    const jpeg = isRgb ? Buffer.concat([ADOBE_RGB, frame.subarray(2)]) : frame;
    return { jpeg, profile, whiteIsZero: photometric === 'MONOCHROME1' };
  }

  const pixels = width * height;
  const stored = packing === 'rle' ? unpackRuns(frame, samples, pixels) : frame;
  const sharesChroma = packing === 'none' && photometric === 'YBR_FULL_422';
  if (stored.length < pixels * (sharesChroma ? 2 : samples)) throw new RangeError('Pixels are missing.');
  const isPlanar = packing === 'rle' || header.uint16(TAG.planar) === 1;
  const colourOf = colourReader(header, photometric, (pixel, which) => {
    // Two pixels lie as Y Y Cb Cr.
    if (sharesChroma) return stored[4 * (pixel >> 1) + (which === 0 ? pixel & 1 : which + 1)];
    return stored[isPlanar ? which * pixels + pixel : samples * pixel + which];
  });
  const rgb = new Uint8ClampedArray(3 * pixels);
  for (let i = 0; i < rgb.length; i++) rgb[i] = colourOf((i / 3) | 0, i % 3);
  return { picture: { width, height, rgb: new Uint8Array(rgb.buffer) }, profile };
}
