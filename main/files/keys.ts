// A workspace's key comes from its passphrase, and its recovery key is that key written out. So the file needs
// to hold nothing but a salt, and a changed passphrase leaves the old one of no use against it.
import { randomBytes, scrypt } from 'node:crypto';

/** Both in hexadecimal. The salt is the start of the file, and of every copy of it. */
export interface WorkspaceKey {
  readonly secret: string;
  readonly salt: string;
}

export const SALT_BYTES = 16;
const KEY_BYTES = 32;
/** Part of the file format. Each guess takes 128 MB. */
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

export function deriveKey(
  passphrase: string,
  salt = randomBytes(SALT_BYTES).toString('hex'),
): Promise<WorkspaceKey> {
  // Another system may type an accent as other code points.
  const typed = passphrase.normalize('NFKC');
  return new Promise((resolve, reject) =>
    scrypt(typed, Buffer.from(salt, 'hex'), KEY_BYTES, SCRYPT, (error, secret) =>
      error ? reject(error) : resolve({ secret: secret.toString('hex'), salt }),
    ),
  );
}

export const recoveryKeyOf = ({ secret }: WorkspaceKey) => secret.toUpperCase().replace(/.{4}(?!$)/g, '$&-');

/** The keys that a text may stand for. A passphrase can look like a recovery key. */
export async function keysFrom(typed: string, salt: string): Promise<WorkspaceKey[]> {
  const secret = typed.replace(/[\s-]/g, '').toLowerCase();
  return [...(/^[\da-f]{64}$/.test(secret) ? [{ secret, salt }] : []), await deriveKey(typed, salt)];
}
