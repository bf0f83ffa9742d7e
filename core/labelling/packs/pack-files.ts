import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import { InputError } from '../../errors';
import { versioned } from '../../stored';
import { packReads, readingPack, type PackImage, type PackReads, type ReadingPack } from './pack';
import { decrypt, encrypt } from './passphrase';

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

/** Version 2 says the same, within a file that holds only its pack's id and the encrypted rest. */
const formatOf = (kind: Kind) => versioned(KINDS[kind].noun, 'formatVersion', [(same) => same]);
const ENCRYPTED = 'encrypted';

/** By their packs' ids. */
export type Passphrases = (packId: string) => string | undefined;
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

async function lock(kind: Kind, file: Uint8Array, packId: string, passphrase: string) {
  return write(kind, { packId }, { [ENCRYPTED]: await encrypt(file, passphrase, packId) });
}

/** A file of the first format is not encrypted. Null if there is no passphrase for it. */
async function unlock(kind: Kind, bytes: Uint8Array, passphraseOf: Passphrases) {
  const { content, parts } = read(kind, z.object({ packId: z.string().default('') }), bytes);
  if (!(ENCRYPTED in parts)) return { file: bytes };
  const passphrase = passphraseOf(content.packId);
  if (passphrase === undefined) return null;
  const file = await decrypt(parts[ENCRYPTED], passphrase, content.packId);
  if (file) return { file, passphrase };
  throw new InputError(
    `That is not this ${KINDS[kind].noun}’s passphrase. Check it with whoever sent the file.`,
  );
}

export interface PackContents {
  readonly pack: ReadingPack;
  /** One a case, or none. */
  readonly images: readonly PackImage[];
  readonly passphrase?: string;
}

export function writePack({ pack, images, passphrase }: Required<PackContents>): Promise<Uint8Array> {
  const parts: Parts = {};
  images.forEach(({ view, thumbnail }, index) => {
    parts[imagePart(index, 'view')] = view;
    parts[imagePart(index, 'thumbnail')] = thumbnail;
  });
  return lock('pack', write('pack', pack, parts), pack.id, passphrase);
}

export async function readPack(bytes: Uint8Array, passphraseOf: Passphrases): Promise<PackContents | null> {
  const unlocked = await unlock('pack', bytes, passphraseOf);
  if (!unlocked) return null;
  const { content: pack, parts } = read('pack', readingPack, unlocked.file);
  function jpeg(index: number, copy: keyof PackImage): Uint8Array {
    const image = parts[imagePart(index, copy)] as Uint8Array | undefined;
    if (image?.[0] !== 0xff || image[1] !== 0xd8) throw damaged('pack');
    return image;
  }
  const images = pack.hasImages
    ? pack.codes.map((_, index) => ({ view: jpeg(index, 'view'), thumbnail: jpeg(index, 'thumbnail') }))
    : [];
  return { pack, images, passphrase: unlocked.passphrase };
}

/** The reads of a pack that came without a passphrase go back as its sender's release can open them. */
export async function writeReads(reads: PackReads, passphrase?: string): Promise<Uint8Array> {
  if (passphrase === undefined) return write('reads', { ...reads, formatVersion: 1 });
  return lock('reads', write('reads', reads), reads.packId, passphrase);
}

export async function readReads(bytes: Uint8Array, passphraseOf: Passphrases): Promise<PackReads> {
  const unlocked = await unlock('reads', bytes, passphraseOf);
  if (unlocked) return read('reads', packReads, unlocked.file).content;
  throw new InputError(
    'These reads are for another dataset: their pack was not saved from this workspace. Nothing was changed.',
  );
}
