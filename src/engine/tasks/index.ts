export { makeProbe } from './probes';
export { profile } from './profile';
export { drawExamples, previewPrompt, promptChoices, promptSent } from './prompt';
export { sections, selected } from './results';
export { casesIn, makeHardSubset, trust } from './trust';
