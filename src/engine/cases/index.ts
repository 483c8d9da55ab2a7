export { caseAt, get, list } from './store';
