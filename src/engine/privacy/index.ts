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
