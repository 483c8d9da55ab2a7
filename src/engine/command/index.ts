export { outcome } from './outcome';
export { nextLines, readCases } from './read';
export { announce, begin } from './run';
