export { claim, erase, keepNothing, takeOver } from './custody';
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
} from './passphrase';
export { forbidden } from './policy';
export { state } from './workspace';
export { backup } from './backup/make';
export { backupState } from './backup/reminder';
export { restore } from './backup/restore';
export { addMaskedCopy, scan } from './identifiers';
export { destinations, reach } from './overview';
export { preview } from './preview';
export { copiesOf, findCases } from './purge/find';
export { purge } from './purge/remove';
export { idleMinutes, setIdleMinutes } from './settings';
