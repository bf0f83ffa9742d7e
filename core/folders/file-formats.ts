// The kinds of file that turn up in a folder of pictures.

export interface FileFormat {
  readonly name: string;
  readonly extensions: string;
  /** Matches the file's first bytes, read as Latin-1. */
  readonly signature?: RegExp;
  /** What to do with a format that is not read. */
  readonly advice?: string;
}

export const READ_FORMATS = 'JPEG, PNG, TIFF, WebP, BMP, HEIC or DICOM';
/** How many bytes tell a format. DICOM's mark comes last. */
export const SIGNATURE_BYTES = 132;

const CONVERT = 'Save it as PNG or JPEG.';
export const CONVERT_SLIDE = 'Open it in QuPath, and choose File > Export images > OME TIFF.';
export const DICOM_SLIDE = {
  storedClass: '1.2.840.10008.5.1.4.1.1.77.1.6',
  refusal: `DICOM whole-slide files are not read. ${CONVERT_SLIDE}`,
};

/* eslint-disable no-control-regex -- Signatures are binary. */
const FORMATS: readonly FileFormat[] = [
  {
    name: 'DICOM',
    extensions: 'dcm|dicom|ima',
    signature: /^[^]{128}DICM/,
  },
  { name: 'JPEG', extensions: 'jpe?g|jpe|jfif?|jif', signature: /^\xff\xd8\xff/ },
  { name: 'PNG', extensions: 'png', signature: /^\x89PNG/ },
  { name: 'TIFF', extensions: 'tiff?|btf|tf[28]', signature: /^(II[*+]\0|MM\0[*+])/ },
  { name: 'WebP', extensions: 'webp', signature: /^RIFF[^]{4}WEBP/ },
  { name: 'BMP', extensions: 'bmp|dib', signature: /^BM[^]{13}\0\0\0/ },
  { name: 'AVIF', extensions: 'avif', signature: /^[^]{4}ftypavi[fs]/, advice: CONVERT },
  {
    name: 'HEIC',
    extensions: 'hei[cf]|hif',
    signature: /^[^]{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)/,
  },
  { name: 'GIF', extensions: 'gif', signature: /^GIF8[79]a/, advice: CONVERT },
  {
    name: 'JPEG 2000',
    extensions: 'jp2|j2[kc]|jp[xf]',
    signature: /^(\0\0\0\x0cjP |\xffO\xffQ)/,
    advice: CONVERT,
  },
  { name: 'JPEG XL', extensions: 'jxl', signature: /^\0\0\0\x0cJXL /, advice: CONVERT },
  { name: 'Photoshop', extensions: 'ps[db]', signature: /^8BPS/, advice: CONVERT },
  { name: 'Netpbm', extensions: 'p[pgbn]m', advice: CONVERT },
  { name: 'Targa', extensions: 'tga', advice: CONVERT },
  {
    name: 'Camera raw',
    extensions: 'dng|cr[23]|nef|arw|orf|raf|rw2',
    advice: 'Export it as JPEG or TIFF from your photo app.',
  },
  { name: 'Aperio', extensions: 'svs' },
  { name: 'Hamamatsu', extensions: 'ndpis?|vm[su]', advice: CONVERT_SLIDE },
  { name: '3DHistech', extensions: 'mrxs', advice: CONVERT_SLIDE },
  { name: 'Leica SCN', extensions: 'scn', advice: CONVERT_SLIDE },
  { name: 'Olympus VSI', extensions: 'vsi', advice: CONVERT_SLIDE },
  { name: 'Ventana', extensions: 'bif', advice: CONVERT_SLIDE },
  { name: 'Akoya', extensions: 'qptiff', advice: CONVERT_SLIDE },
  { name: 'Zeiss CZI', extensions: 'czi', signature: /^ZISRAWFILE/, advice: CONVERT_SLIDE },
  {
    name: 'Philips iSyntax',
    extensions: 'i2?syntax',
    advice: "Export it as TIFF from Philips' software, or convert it with isyntax2raw and raw2ometiff --rgb.",
  },
  {
    name: 'Microscope',
    extensions: 'lif|nd2|lsm|oi[bfr]|zvi',
    advice: 'Export it as an RGB TIFF, for example from Fiji.',
  },
  {
    name: 'Scan volume',
    extensions: String.raw`nii(\.gz)?|nrrd|mh[ad]`,
    advice: 'Export slices as PNG, for example from 3D Slicer.',
  },
  { name: 'Video', extensions: 'mp4|mov|avi|mkv', advice: 'Save single frames as PNG.' },
];
/* eslint-enable no-control-regex */

const ENDINGS = FORMATS.map(({ extensions }) => new RegExp(`\\.(${extensions})$`, 'i'));

/** The ending of any picture, read or not: a table may still name the HEIC that a JPEG was made from. */
export const IMAGE_EXTENSION = new RegExp(
  `\\.(${FORMATS.map(({ extensions }) => extensions).join('|')})$`,
  'i',
);

export const formatByName = (path: string) => FORMATS.find((_, i) => ENDINGS[i].test(path));

export function formatByContents(bytes: Uint8Array): FileFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  return FORMATS.find(({ signature }) => signature?.test(start));
}

/** Why a format is not read and what to do, or undefined if it is read. */
export const refusalOf = ({ name, advice }: FileFormat) => advice && `${name} files are not read. ${advice}`;
