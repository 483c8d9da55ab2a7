import { type Database, databaseNames, isNewer, openDatabase } from '../../storage/database';
import { newKey } from '../../storage/keys';
import { inTurn, useStore } from '../../storage/store';
import { dropKey, hasPassphrase, isWorking } from './passphrase';
import { kept, setState, state, tidyUp } from './state';

const ONE_OFF = 'locum-one-off-';
/** A page that reloads has to wait a moment for its former self. */
const GRACE_MS = 700;
const PATIENCE_MS = 15_000;

const tabs = new BroadcastChannel('locum-hand-over');
let release: (() => void) | undefined;
let waiting: AbortController | undefined;
let oneOff: Database | undefined;

/** A tab holds a lock named as its database, so that no two can run the same work. Resolves to the way to let go. */
const hold = ({ name }: Database, signal?: AbortSignal): Promise<() => void> =>
  new Promise((granted, refused) => {
    navigator.locks.request(name, { signal }, () => new Promise<void>(granted)).catch(refused);
  });

/** Their keys went with their tabs. */
async function removeAbandonedOneOffs(): Promise<void> {
  for (const name of (await databaseNames()).filter((each) => each.startsWith(ONE_OFF))) {
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && openDatabase(name).delete());
  }
}

async function openKept(): Promise<void> {
  if (await isNewer(kept)) return setState('newer');
  if (await hasPassphrase()) return setState('locked');
  useStore({ database: kept });
  await tidyUp();
  setState('open');
}

/** Resolves once this tab has a workspace. */
export async function claim(): Promise<void> {
  if (waiting || release || oneOff) return;
  const { signal } = (waiting = new AbortController());
  const timer = setTimeout(() => signal.aborted || setState('elsewhere'), GRACE_MS);
  release = await hold(kept, signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
  clearTimeout(timer);
  waiting = undefined;
  if (release) await openKept();
  removeAbandonedOneOffs().catch(() => undefined);
}

function letGo(): void {
  waiting?.abort();
  release?.();
  release = undefined;
}

/** Refuses new work, pauses runs, and gives anything else that is under way a while to be saved. */
async function windDown(cause: string): Promise<void> {
  setState('starting');
  for (const deadline = Date.now() + PATIENCE_MS; isWorking() && Date.now() < deadline;) {
    await (await import('../runs/control')).pauseAll(cause);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  await dropKey();
}

/** Asks for the workspace. The tab that has it saves and lets go, and other waiting tabs step behind this one. */
export const takeOver = (): void => tabs.postMessage('yield');

tabs.onmessage = async () => {
  if (oneOff || state() === 'starting') return;
  if (release) await windDown('Locum was taken over by another tab. What the run had finished is saved.');
  letGo();
  setState('elsewhere');
  setTimeout(claim, GRACE_MS);
};

/**
 * Moves this tab to a workspace whose key is never stored, so that it is gone when the tab closes. Public work that
 * is on screen comes along. The kept workspace stays as it is, free for another tab.
 */
export async function keepNothing(): Promise<void> {
  if (oneOff) return;
  if (state() === 'locked' && isWorking())
    throw new Error('A run is going on behind the lock. Use a new tab.');
  if (state() !== 'open') await windDown('The workspace was closed. What the run had finished is saved.');
  const database = (oneOff = openDatabase(ONE_OFF + crypto.randomUUID()));
  const [key] = await Promise.all([newKey(), hold(database)]);
  await inTurn(async () => {
    if (state() === 'open') await database.rows.bulkPut(await kept.rows.toArray());
    useStore({ database, key });
    setState('one-off');
  }).catch((error) => {
    oneOff = undefined;
    throw error;
  });
  letGo();
}

/** Removes the workspace that this tab has, passphrase and all. The page should then reload. */
export async function erase(): Promise<void> {
  if (!oneOff && (!release || state() === 'newer')) throw new Error('This tab does not have the workspace.');
  await windDown('The workspace is being erased.');
  await (oneOff ?? kept).delete();
}
