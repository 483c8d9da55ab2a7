export { writePlan } from '../../formats/plan';
export { caseCounts, needs, prospects, readPlanFor } from '../plan/read';
export { fixPlan, plansOf } from '../plan/store';
export { reportOf, reportOfGroup } from './write';
