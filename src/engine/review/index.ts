export { disagreements, graderCard } from './card';
export { graderCheck } from './check';
export { available, create } from './create';
export { assignment, join, rate, sheet } from './assignment';
export { dispute, disputes, rule } from './disputes';
export { remove } from './forget';
export { merge, openPack, pack, returned } from './packs';
export { list, overview, rated, results } from './read';
