import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { canRemember, forgetKey, rememberedKey, rememberKey } from '../../../main/shell/key-store';
import { scratchFolder } from '../../support/cli';

const system = vi.hoisted(() => ({ folder: '', backend: '', locked: false }));
vi.mock('electron-log/main', () => ({ default: {} }));
vi.mock('electron', () => ({
  app: { getPath: () => system.folder },
  safeStorage: {
    isEncryptionAvailable: () => true,
    getSelectedStorageBackend: () => system.backend,
    encryptString: (text) => Buffer.from(text).reverse(),
    decryptString(sealed) {
      if (system.locked) throw new Error('Locked');
      return sealed.reverse().toString();
    },
  },
}));

const key = { salt: 'aa', secret: '0123456789abcdef' };
beforeEach(() => void Object.assign(system, { folder: scratchFolder(), backend: 'kwallet6', locked: false }));

test('a key is kept only as the key store sealed it, until it is forgotten', () => {
  rememberKey(key);
  expect(readFileSync(join(system.folder, 'settings.json'), 'utf8')).not.toContain(key.secret);
  expect([rememberedKey('aa'), rememberedKey('bb')]).toEqual([key, undefined]);
  forgetKey(key);
  expect(rememberedKey('aa')).toBeUndefined();
});

test('a locked key store gives no key', () => {
  rememberKey(key);
  system.locked = true;
  expect(rememberedKey('aa')).toBeUndefined();
});

test.runIf(process.platform === 'linux')('nothing is remembered without a keyring', () => {
  system.backend = 'basic_text';
  rememberKey(key);
  expect([canRemember(), rememberedKey('aa')]).toEqual([false, undefined]);
});
