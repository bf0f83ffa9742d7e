declare module '@cornerstonejs/codec-openjpeg/decodewasmjs' {
  class J2KDecoder {
    getEncodedBuffer(length: number): Uint8Array;
    decode(): void;
    getDecodedBuffer(): Uint8Array;
    delete(): void;
  }
  export default function start(options: object): Promise<{ J2KDecoder: typeof J2KDecoder }>;
}
