// What the readers of binary formats share.
import { InputError } from '../errors';

export const damaged = (fault: string) =>
  new InputError(
    `The file is damaged or cut short (${fault}). Get a fresh copy, or open it and save it again.`,
  );

/** A character for each byte: for signatures, tags and keys, and not for users' text. */
export function byteString(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Reads values one after another. Reading past the end refuses the file, so no count in it need be trusted. */
export class ByteReader {
  at = 0;
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    public littleEndian = true,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  seek(at: number): this {
    this.at = 0;
    return this.skip(at);
  }

  skip(length: number): this {
    if (!(length >= 0 && length <= this.left)) throw damaged('a part of it ends early');
    this.at += length;
    return this;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.pass(length), this.at);
  }

  part(length: number): ByteReader {
    return new ByteReader(this.take(length), this.littleEndian);
  }

  uint8(): number {
    return this.view.getUint8(this.pass(1));
  }

  int8(): number {
    return this.view.getInt8(this.pass(1));
  }

  uint16(): number {
    return this.view.getUint16(this.pass(2), this.littleEndian);
  }

  int16(): number {
    return this.view.getInt16(this.pass(2), this.littleEndian);
  }

  uint32(): number {
    return this.view.getUint32(this.pass(4), this.littleEndian);
  }

  int32(): number {
    return this.view.getInt32(this.pass(4), this.littleEndian);
  }

  uint64(): number {
    return Number(this.view.getBigUint64(this.pass(8), this.littleEndian));
  }

  float32(): number {
    return this.view.getFloat32(this.pass(4), this.littleEndian);
  }

  float64(): number {
    return this.view.getFloat64(this.pass(8), this.littleEndian);
  }

  private pass(length: number): number {
    return this.skip(length).at - length;
  }
}
