export { disagreements, graderCard } from './card';
export { graderCheck } from './check';
export { available, create } from './create';
export { desk, join, rate, sheet } from './desk';
export { dispute, disputes, rule } from './disputes';
export { severeHarm } from './findings';
export { remove } from './forget';
export { merge, openPack, pack, returned } from './packs';
export { checks, list, overview, rated, results } from './read';
