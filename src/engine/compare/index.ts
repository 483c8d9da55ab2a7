export { againSpec } from './again';
export { rankingByGrader } from './graders';
export { history } from './history';
export { changes, pairCases, sideBySide } from './pair';
export { lengthAndCost, reliability } from './profiles';
export { compareRuns } from './runs';
export { safety, safetyRows } from './safety';
