// A pack and its reads are encrypted under a passphrase of 100 random bits, so its key needs no stretching.
import { concatBytes } from '@noble/hashes/utils.js';
import { range } from '../../numbers';
import { bytesOf } from '../../stored';

/** Crockford's base 32, which leaves out letters that look like digits. */
const LETTERS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const [GROUPS, GROUP_LENGTH] = [5, 4];
const NONCE_BYTES = 12;

const randomBytes = (count: number) => crypto.getRandomValues(new Uint8Array(count));

export const newPassphrase = () =>
  range(GROUPS)
    .map(() => Array.from(randomBytes(GROUP_LENGTH), (byte) => LETTERS[byte % LETTERS.length]).join(''))
    .join('-');

/** As it may have been read out over the telephone. */
const canonical = (typed: string) =>
  typed
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '')
    .replace(/[IL]/g, '1')
    .replaceAll('O', '0');

async function keyOf(passphrase: string, packId: string): Promise<CryptoKey> {
  const [secret, salt] = [canonical(passphrase) || ' ', packId].map((text) => new TextEncoder().encode(text));
  const base = await crypto.subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']);
  const derivation = { name: 'HKDF', hash: 'SHA-256', salt, info: new Uint8Array() };
  return crypto.subtle.deriveKey(derivation, base, { name: 'AES-GCM', length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
}

/** The nonce, and then the ciphertext. */
export async function encrypt(plain: Uint8Array, passphrase: string, packId: string): Promise<Uint8Array> {
  const iv = randomBytes(NONCE_BYTES);
  const cipher = await crypto.subtle.encrypt(
    { name: 'AES-GCM', iv },
    await keyOf(passphrase, packId),
    bytesOf(plain),
  );
  return concatBytes(iv, new Uint8Array(cipher));
}

/** Null with a wrong passphrase. */
export async function decrypt(
  encrypted: Uint8Array,
  passphrase: string,
  packId: string,
): Promise<Uint8Array | null> {
  const [iv, cipher] = [encrypted.subarray(0, NONCE_BYTES), encrypted.subarray(NONCE_BYTES)].map(bytesOf);
  const plain = crypto.subtle.decrypt({ name: 'AES-GCM', iv }, await keyOf(passphrase, packId), cipher);
  return plain.then(
    (bytes) => new Uint8Array(bytes),
    () => null,
  );
}
