/** All that the page may ask of the engine. */
export * as cases from './cases';
export * as command from './command';
export * as compare from './compare';
export * as device from './device';
export { openExample } from './example';
export * as models from './models';
export * as privacy from './privacy';
export * as report from './report';
export * as review from './review';
export * as runs from './runs';
export { attach } from './session';
export * as tasks from './tasks';
