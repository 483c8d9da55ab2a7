export { writePlan } from '../../formats/plan';
export { census, needs, prospects, readPlanFor } from '../plan/read';
export { fixPlan, plansOf } from '../plan/store';
export { reportOf, reportOfGroup } from './write';
