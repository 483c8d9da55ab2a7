export { addAnswers, addPhysicianAnswers, previewAnswers } from './answers';
export { listAll, openCase, overview, rows } from './browse';
export { confirmMeant, create, discardEdits, saveCase, saveVersion, setDeleted } from './drafts';
export { exportCases, exportQuestions, exportRun, template } from './export';
export { forgetPreview, importPreviewed, preview } from './import';
export { copy, remove, rename } from './manage';
export { caseAt, get, list } from './store';
export { approvalToSuggest, suggestCriteria } from './suggest';
