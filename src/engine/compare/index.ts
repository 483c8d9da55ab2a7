export { rankingByGrader } from './graders';
export { history } from './history';
export { changes, pairCases, sideBySide } from './pair';
export { lengthAndCost, reliability } from './profiles';
export { quick, quickPlan, stopQuick } from './quick';
export { safety, safetyRows } from './safety';
export { againSpec, regradeSpecs } from './specs';
