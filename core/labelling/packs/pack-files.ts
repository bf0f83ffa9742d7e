import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { z } from 'zod';
import { InputError } from '../../errors';
import { versioned } from '../../stored';
import { packReads, readingPack, type PackImage, type PackReads, type ReadingPack } from './pack';

// A zip file with a checksum, as one that has been through the post may be cut short or altered.

export type Parts = Record<string, Uint8Array>;

const SEAL = 'sha256';

function digestOf(parts: Parts): string {
  const hash = sha256.create();
  for (const name of Object.keys(parts).sort())
    hash.update(strToU8(`${name} ${parts[name].length}\n`)).update(parts[name]);
  return bytesToHex(hash.digest());
}

/** Nothing is compressed, so a file can never unpack to more than its own size. */
export function seal(parts: Parts): Uint8Array {
  return zipSync({ ...parts, [SEAL]: strToU8(digestOf(parts)) }, { level: 0 });
}

/** Null if the file is not one that `seal` made, byte for byte in its parts. */
export function unseal(bytes: Uint8Array): Parts | null {
  let room = bytes.length;
  try {
    const { [SEAL]: stated, ...parts } = unzipSync(bytes, {
      filter({ compression, size }) {
        room -= size;
        if (compression !== 0 || room < 0) throw new RangeError('It unpacks to more than its size.');
        return true;
      },
    });
    return strFromU8(stated) === digestOf(parts) ? parts : null;
  } catch {
    return null;
  }
}

const KINDS = {
  pack: {
    part: 'pack.json',
    noun: 'reading pack',
    mistaken:
      'This file holds a reader’s answers, not a pack. Bring it in under Review, on the Label screen.',
  },
  reads: {
    part: 'reads.json',
    noun: 'file of reads',
    mistaken:
      'This is the pack itself, with no answers. Ask your colleague to use “Save my reads” and send that file.',
  },
};
type Kind = keyof typeof KINDS;

const formatOf = (kind: Kind) => versioned(KINDS[kind].noun, 'formatVersion', []);
const imagePart = (index: number, copy: keyof PackImage) => `${copy}s/${index + 1}.jpg`;

function damaged(kind: Kind): InputError {
  return new InputError(
    `This file is damaged, or is not a ${KINDS[kind].noun}. Nothing was changed. Ask for it to be sent again.`,
  );
}

function write(kind: Kind, content: object, others: Parts = {}): Uint8Array {
  const json = JSON.stringify({ formatVersion: formatOf(kind).version, ...content });
  return seal({ [KINDS[kind].part]: strToU8(json), ...others });
}

function read<Content>(kind: Kind, schema: z.ZodType<Content>, bytes: Uint8Array) {
  const parts = unseal(bytes);
  if (!parts) throw damaged(kind);
  if (KINDS[kind === 'pack' ? 'reads' : 'pack'].part in parts) throw new InputError(KINDS[kind].mistaken);
  try {
    const stored: unknown = JSON.parse(strFromU8(parts[KINDS[kind].part]));
    return { content: schema.parse(formatOf(kind).upgrade(stored)), parts };
  } catch (error) {
    throw error instanceof InputError ? error : damaged(kind);
  }
}

export interface PackContents {
  readonly pack: ReadingPack;
  /** One a case, or none. */
  readonly images: readonly PackImage[];
}

export function writePack({ pack, images }: PackContents): Uint8Array {
  const parts: Parts = {};
  images.forEach(({ view, thumbnail }, index) => {
    parts[imagePart(index, 'view')] = view;
    parts[imagePart(index, 'thumbnail')] = thumbnail;
  });
  return write('pack', pack, parts);
}

export function readPack(bytes: Uint8Array): PackContents {
  const { content: pack, parts } = read('pack', readingPack, bytes);
  function jpeg(index: number, copy: keyof PackImage): Uint8Array {
    const image = parts[imagePart(index, copy)] as Uint8Array | undefined;
    if (image?.[0] !== 0xff || image[1] !== 0xd8) throw damaged('pack');
    return image;
  }
  const images = pack.hasImages
    ? pack.codes.map((_, index) => ({ view: jpeg(index, 'view'), thumbnail: jpeg(index, 'thumbnail') }))
    : [];
  return { pack, images };
}

export const writeReads = (reads: PackReads) => write('reads', reads);

export const readReads = (bytes: Uint8Array): PackReads => read('reads', packReads, bytes).content;
