import { saltOf } from '../files/identity';
import { keysFrom, type WorkspaceKey } from '../files/keys';
import { WrongKeyError } from '../store/connection';
import { rememberedKey, rememberKey } from './key-store';

type Proceed = (key?: WorkspaceKey) => Promise<void>;

/** The first key with which `proceed` gets in. */
async function tryKeys(keys: readonly WorkspaceKey[], proceed: Proceed): Promise<WorkspaceKey | undefined> {
  for (const key of keys) {
    try {
      await proceed(key);
      return key;
    } catch (error) {
      if (!(error instanceof WrongKeyError)) throw error;
    }
  }
  return undefined;
}

/** Finds the key of a closed file, or keeps what was to be done with it until the user gives one. */
export class Unlocking {
  waiting?: { readonly path: string; readonly salt: string; readonly proceed: Proceed };

  constructor(private readonly onChange: () => void) {}

  async withKey(path: string, atHand: WorkspaceKey | undefined, proceed: Proceed): Promise<void> {
    const salt = saltOf(path);
    if (!salt) return proceed();
    const known = atHand?.salt === salt ? atHand : rememberedKey(salt);
    if (known && (await tryKeys([known], proceed))) return;
    this.waiting = { path, salt, proceed };
    this.onChange();
  }

  async unlock(typed: string, remember: boolean): Promise<void> {
    if (!this.waiting) return;
    const { salt, proceed } = this.waiting;
    const key = await tryKeys(await keysFrom(typed, salt), proceed);
    if (!key) throw new WrongKeyError();
    if (remember) rememberKey(key);
    this.stopWaiting();
  }

  stopWaiting(): void {
    this.waiting = undefined;
    this.onChange();
  }
}
