export { claim, erase, keepNothing, takeOver } from '../workspace/tab-lock';
export { approve, endQuick, withdraw } from './gate';
export { ledgerFile, ledgerPage, recordDownload, recordExport } from './ledger';
export {
  changePassphrase,
  isWorking,
  lock,
  recover,
  replaceRecoveryKey,
  setPassphrase,
  unlock,
} from '../workspace/passphrase';

export { state } from '../workspace/state';
export { backupState } from '../workspace/backup/reminder';
export { destinations, reach } from './overview';
export { idleMinutes, setIdleMinutes } from '../workspace/settings';

/** A function whose code is loaded on its first call, since these bring the readers and scorers with them. */
const late = <Name extends string, Module extends Record<Name, (...args: never[]) => Promise<unknown>>>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] => (async (...args: never[]) => (await load())[name](...args)) as Module[Name];

export const backup = late(() => import('../workspace/backup/make'), 'backup');
export const restore = late(() => import('../workspace/backup/restore'), 'restore');
export const scan = late(() => import('./identifiers'), 'scan');
export const addMaskedCopy = late(() => import('./identifiers'), 'addMaskedCopy');
export const preview = late(() => import('./preview'), 'preview');
export const findCases = late(() => import('./purge/find'), 'findCases');
export const copiesOf = late(() => import('./purge/find'), 'copiesOf');
export const purge = late(() => import('./purge/remove'), 'purge');
