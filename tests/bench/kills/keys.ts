import { saltOf } from '../../../main/files/identity';

const keyOf = (digit) => ({ secret: digit.repeat(64), salt: digit.repeat(32) });

export const KEY = keyOf('a');
/** The writes that replace the whole file, each with the key that it gives. */
export const ENCRYPTIONS = { encrypt: KEY, 'change the passphrase': keyOf('b') };

export const keyFor = (path) => Object.values(ENCRYPTIONS).find(({ salt }) => salt === saltOf(path));
