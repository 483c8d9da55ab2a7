export { check } from './check';
export { offered, saveDraft, test } from './edit';
export { listPrices, pricesFor } from './prices';
export { get, hasKey, list, remove, save } from './store';
export { cancel } from './trial';
