import CRC32 from 'crc-32';
import { Decompress, strToU8, unzipSync, type UnzipFileFilter } from 'fflate';
import { InputError, messageOf } from '../errors';
import { ByteReader, damaged, joinBytes } from './binary';
import { checkFileSize, PastLimit } from './raw-table';
import { chunksOf } from './text';

/** Deflate expands at most about a thousandfold, so this bounds what one step can unpack. */
const STEP_BYTES = 16 * 1024;

/** Unpacks gzip or zlib data, stopping at the limit on a file's size. */
export function inflate(packed: Uint8Array): Uint8Array {
  const steps: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((step) => {
    size += step.length;
    checkFileSize(size);
    steps.push(step);
  });
  try {
    for (const step of chunksOf(packed, STEP_BYTES)) stream.push(step);
    stream.push(new Uint8Array(), true);
  } catch (error) {
    throw error instanceof InputError ? error : damaged(messageOf(error));
  }
  return joinBytes(steps);
}

/** A gzip file ends with the checksum and the size of its last member. */
export function gunzip(packed: Uint8Array): Uint8Array {
  const bytes = inflate(packed);
  const trailer = new ByteReader(packed).seek(packed.length - 8);
  const checksum = trailer.int32();
  const lastMember = bytes.subarray(bytes.length - trailer.uint32());
  if (CRC32.buf(lastMember) !== checksum) throw damaged('its checksum is wrong');
  return bytes;
}

// XLSX and ODS files are ZIP archives of XML parts.

const LARGEST_PART = 500 * 1024 ** 2;
/** Where the checksum and the name are in an entry of the archive's directory, which begins with the signature. */
const ENTRY = { signature: 0x02014b50, checksum: 16, nameLength: 28, name: 46 };

export type Archive = ReturnType<typeof openArchive>;

function unzip(bytes: Uint8Array, filter: UnzipFileFilter) {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw error instanceof InputError ? error : damaged(messageOf(error));
  }
}

/** The library neither checks nor gives the checksums. */
function declaredChecksum(bytes: Uint8Array, name: string): number | undefined {
  const wanted = strToU8(name);
  const file = new ByteReader(bytes);
  for (let at = bytes.length - ENTRY.name - wanted.length; at >= 0; at--) {
    const isEntry =
      file.seek(at).uint32() === ENTRY.signature &&
      file.seek(at + ENTRY.nameLength).uint16() === wanted.length &&
      wanted.every((byte, i) => bytes[at + ENTRY.name + i] === byte);
    if (isEntry) return file.seek(at + ENTRY.checksum).int32();
  }
  return undefined;
}

/** A part is unpacked only when it is asked for, and to no more than the size that it declares. */
export function openArchive(bytes: Uint8Array) {
  const keyOf = (name: string) => name.toLowerCase().replaceAll('\\', '/');
  const entries = new Map<string, { name: string; originalSize: number }>();
  let listed = 0;
  unzip(bytes, (entry) => {
    if (++listed * ENTRY.name > bytes.length) throw damaged('its list of parts is too long');
    entries.set(keyOf(entry.name), entry);
    return false;
  });
  let unpacked = 0;
  return {
    has: (name: string) => entries.has(keyOf(name)),
    part(name: string): Uint8Array {
      const entry = entries.get(keyOf(name));
      if (!entry) throw damaged(`it lacks ${name}`);
      checkFileSize(unpacked + entry.originalSize);
      if (entry.originalSize > LARGEST_PART)
        throw new PastLimit('A sheet is past the limit of 500 MB, unpacked. Save it as CSV.');
      unpacked += entry.originalSize;
      const [part] = Object.values(unzip(bytes, (other) => other.name === entry.name));
      if (CRC32.buf(part) !== declaredChecksum(bytes, entry.name))
        throw damaged(`${name} does not unpack to what it declares`);
      return part;
    },
  };
}
