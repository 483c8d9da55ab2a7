import { NeedsProtection } from '../../domain/errors';
import { openDatabase } from '../../storage/database';
import { newKey, unwrapKey, wrapKey, type WrappedKey } from '../../storage/keys';
import { discardUnfinished } from '../../storage/staging';
import { useStore } from '../../storage/store';

/** `open` holds public data only, and has no passphrase yet. `elsewhere`: another tab has the workspace. */
export type WorkspaceState = 'elsewhere' | 'open' | 'locked' | 'sealed' | 'one-off';

const kept = openDatabase('locum');
const oneOff = openDatabase('locum-one-off');
let current: WorkspaceState = 'elsewhere';

export const state = (): WorkspaceState => current;

/** One tab at a time holds the workspace, so that no two can run the same work. */
export function claim(): Promise<void> {
  return new Promise((resolve, reject) => {
    const hold = async (): Promise<void> => {
      await oneOff.rows.clear();
      current = (await kept.meta.get('key')) ? 'locked' : 'open';
      useStore(kept);
      if (current === 'open') await discardUnfinished();
      resolve();
      await new Promise(() => {});
    };
    navigator.locks.request('locum-workspace', hold).catch(reject);
  });
}

export function requireProtection(): void {
  if (current !== 'sealed' && current !== 'one-off') throw new NeedsProtection();
}

export async function setPassphrase(passphrase: string): Promise<void> {
  if (current !== 'open') throw new Error('This workspace is already protected.');
  if (passphrase.length < 8) throw new Error('Use at least 8 characters.');
  const key = await newKey();
  await kept.meta.put(await wrapKey(key, passphrase), 'key');
  current = 'sealed';
  useStore(kept, key);
}

export async function unlock(passphrase: string): Promise<void> {
  const key = await unwrapKey((await kept.meta.get('key')) as WrappedKey, passphrase);
  if (!key) throw new Error('That is not the passphrase of this workspace.');
  current = 'sealed';
  useStore(kept, key);
  await discardUnfinished();
}

/** Seals all that follows under a key that is never stored, so that it is gone when the tab closes. */
export async function keepNothing(): Promise<void> {
  if (current === 'open') await oneOff.rows.bulkPut(await kept.rows.toArray());
  const key = await newKey();
  current = 'one-off';
  useStore(oneOff, key);
}
