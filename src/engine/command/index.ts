export { outcome } from './outcome';
export { nextLines, readCases } from './read';
export { begin } from './run';
