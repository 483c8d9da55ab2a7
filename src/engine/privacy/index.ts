export { approve } from './gate';
export { claim, keepNothing, setPassphrase, state, unlock } from './workspace';
