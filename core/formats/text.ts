// Text is handled in pieces, as a file may be longer than a string can be.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import jschardet from 'jschardet';
import { InputError } from '../errors';
import { remedy } from '../notice';
import { tooLarge } from './raw-table';

export const CHUNK_BYTES = 256 * 1024;
/** Room for the most columns allowed, at 160 characters each. */
export const LONGEST_ROW = 16_000_000;
const HEAD_PIECES = 12;
/** Each further candidate would take some Western files, in which a lone µ or ³ is all the evidence. */
const ENCODINGS = ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'windows-1252', 'windows-1251'];
/** The detector takes half a second a megabyte, so it sees only this much, from where plain ASCII ends. */
export const SAMPLE_BYTES = 32 * 1024;

/** A file's bytes from the start, in order. */
export type Chunks = () => Iterable<Uint8Array>;

/** Each piece is some whole lines, and every line ends in a line feed. */
export interface DecodedText {
  /** The first pieces, from which a format and its layout are told. */
  readonly head: readonly string[];
  pieces(): Iterable<string>;
}

export function* chunksOf(bytes: Uint8Array, size = CHUNK_BYTES): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

export function encodingOf(bytes: Uint8Array): string {
  let start = 0;
  while (bytes[start] < 0x80) start++;
  const sample = String.fromCharCode(...bytes.subarray(start, start + SAMPLE_BYTES));
  return jschardet.detect(sample, { detectEncodings: ENCODINGS }).encoding ?? 'UTF-8';
}

const notText = (encoding: string) =>
  new InputError(`The file is not ${encoding} text throughout.`, {
    remedies: [remedy('name its encoding', 'encoding')],
  });

export function* decoded(chunks: Chunks, encoding: string, refusal = notText): Generator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for (const chunk of chunks()) {
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? encoding, { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    decoder?.decode();
  } catch {
    throw refusal(encoding);
  }
}

function tidy(piece: string): string {
  if (piece.includes('\0')) {
    throw new InputError('The file holds NUL bytes, so it is not plain text. Save it as CSV or XLSX.', {
      remedies: [remedy('read it as UTF-16', 'encoding', 'utf-16le')],
    });
  }
  const lines = piece.includes('\r') ? piece.replace(/\r\r?\n|\r/g, '\n') : piece;
  return lines.replaceAll('\u200B', '');
}

function* piecesOf(chunks: Chunks, encoding: string): Generator<string> {
  let rest = '';
  for (const text of decoded(chunks, encoding)) {
    // A return at the very end may be half of a Windows line end.
    const end = text.lastIndexOf('\n') + 1 || text.slice(0, -2).lastIndexOf('\r') + 1;
    if (end > 0) yield tidy(rest + text.slice(0, end));
    rest = end > 0 ? text.slice(end) : rest + text;
    if (rest.length > LONGEST_ROW) throw tooLarge(LONGEST_ROW, 'characters a line');
  }
  // Old DOS programs end a file with Ctrl-Z.
  yield tidy(`${rest.replace('\x1a', '')}\n`);
}

/** A byte-order mark wins over `encoding`. */
export function openText(chunks: Chunks, encoding: string): DecodedText {
  const head: string[] = [];
  for (const piece of piecesOf(chunks, encoding)) if (head.push(piece) === HEAD_PIECES) break;
  return { head, pieces: () => (head.length < HEAD_PIECES ? head : piecesOf(chunks, encoding)) };
}

/** Each line that is not blank, trimmed, with its number. */
export function* linesOf(pieces: Iterable<string>): Generator<[content: string, line: number]> {
  let line = 0;
  for (const piece of pieces) {
    for (let start = 0; start < piece.length;) {
      const end = piece.indexOf('\n', start);
      const content = piece.slice(start, end).trim();
      line++;
      if (content !== '') yield [content, line];
      start = end + 1;
    }
  }
}

export function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
