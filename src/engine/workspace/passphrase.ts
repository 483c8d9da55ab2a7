import { checkPassphrase } from '../../domain/privacy';
import {
  newKey,
  newRecoveryKey,
  tidyRecoveryKey,
  unwrapKey,
  wrapKey,
  type WrappedKey,
} from '../../storage/keys';
import { inTurn, sealEarlierRows, useStore } from '../../storage/store';
import { activeGroups } from '../runs/store';
import { flushLedger } from '../privacy/ledger';
import { kept, setState, state, tidyUp } from './state';

/** The workspace key under each secret that opens it. One row holds both, so that a change is all or nothing. */
interface Keyring {
  passphrase: WrappedKey;
  recovery: WrappedKey;
}

const keyring = async (): Promise<Keyring | undefined> =>
  (await kept.meta.get('keyring')) as Keyring | undefined;

export const hasPassphrase = async (): Promise<boolean> => (await keyring()) !== undefined;

/** Whether the engine has the key, as it does behind the lock for as long as work goes on. */
let isKeyHeld = false;
let callsUnderWay = 0;

async function keyFrom(kind: keyof Keyring, secret: string): Promise<CryptoKey> {
  const stored = await keyring();
  const key = stored && (await unwrapKey(stored[kind], secret));
  if (key) return key;
  throw new Error(`That is not the ${kind === 'recovery' ? 'recovery key' : kind} of this workspace.`);
}

const rewrap = async (kind: keyof Keyring, key: CryptoKey, secret: string): Promise<unknown> =>
  kept.meta.update('keyring', { [kind]: await wrapKey(key, secret) });

/** It goes on in the background, and again at the next unlock if it is cut short. */
async function sealTheRest(): Promise<void> {
  if (await kept.meta.get('all-sealed')) return;
  await sealEarlierRows();
  await kept.meta.put(true, 'all-sealed');
}

function useKey(key: CryptoKey): void {
  isKeyHeld = true;
  useStore({ database: kept, key });
  sealTheRest().catch(() => undefined);
}

/** Returns the recovery key, which is not stored. */
export async function setPassphrase(passphrase: string): Promise<string> {
  checkPassphrase(passphrase);
  const [key, recoveryKey] = [await newKey(), newRecoveryKey()];
  const wrapped = await Promise.all([wrapKey(key, passphrase), wrapKey(key, tidyRecoveryKey(recoveryKey))]);
  await inTurn(async () => {
    if (state() !== 'open') throw new Error('This workspace is already protected.');
    await kept.meta.add({ passphrase: wrapped[0], recovery: wrapped[1] } satisfies Keyring, 'keyring');
    useKey(key);
    setState('sealed');
  });
  return recoveryKey;
}

async function enter(key: CryptoKey): Promise<void> {
  if (state() !== 'locked') return;
  // Work that went on behind the lock may be in the middle of a staged write.
  const isFresh = !isKeyHeld;
  useKey(key);
  const tidied = isFresh && tidyUp();
  callsUnderWay++;
  await Promise.resolve(tidied).finally(() => callsUnderWay--);
  if (state() === 'locked') setState('sealed');
}

export const unlock = async (passphrase: string): Promise<void> =>
  enter(await keyFrom('passphrase', passphrase));

/** For a forgotten passphrase: sets a new one, and unlocks. */
export async function recover(recoveryKey: string, passphrase: string): Promise<void> {
  checkPassphrase(passphrase);
  const key = await keyFrom('recovery', tidyRecoveryKey(recoveryKey));
  await rewrap('passphrase', key, passphrase);
  await enter(key);
}

export async function changePassphrase(present: string, next: string): Promise<void> {
  checkPassphrase(next);
  await rewrap('passphrase', await keyFrom('passphrase', present), next);
}

/** The earlier recovery key stops working. */
export async function replaceRecoveryKey(passphrase: string): Promise<string> {
  const recoveryKey = newRecoveryKey();
  await rewrap('recovery', await keyFrom('passphrase', passphrase), tidyRecoveryKey(recoveryKey));
  return recoveryKey;
}

/** Whether a run or anything else that the page asked for is still going on. */
export const isWorking = (): boolean => activeGroups.size > 0 || callsUnderWay > 0;

/** Keeps the key for as long as the work needs it, even if the workspace locks. */
export async function holdingKey<T>(work: () => T): Promise<T> {
  callsUnderWay++;
  try {
    return await work();
  } finally {
    callsUnderWay--;
  }
}

/** After the last writes, and if it is still due then, forgets the key and all that was read with it. */
export async function dropKey(isDue = (): boolean => true): Promise<void> {
  await flushLedger();
  await inTurn(async () => {
    if (!isDue()) return;
    isKeyHeld = false;
    useStore(undefined);
  });
}

async function dropKeyOnceIdle(): Promise<void> {
  while (state() === 'locked' && isKeyHeld) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    if (!isWorking()) await dropKey(() => state() === 'locked' && !isWorking());
  }
}

export function lock(): void {
  if (state() !== 'sealed') return;
  setState('locked');
  void dropKeyOnceIdle();
}
