export { graderCheck } from './check';
export { severeHarm } from './findings';
export { remove } from './forget';
