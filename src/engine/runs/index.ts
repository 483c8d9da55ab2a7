export { readBatch } from './batch-in';
export { batchFiles } from './batch-out';
export { cancel, pause, remove, resume, retryFailed, settled } from './control';
export { forecast } from './forecast';
export { goOnMended, mending } from './mend';
export { caseDetail, caseRows, list, progress, summary } from './read';
export { recogniseTemplate, start } from './start';
