export { readPlan, writePlan } from '../../formats/plan';
export { judgeGroup } from '../plan/command';
export { judgeRuns } from '../plan/judge';
export { census, needs, prospects, readPlanFor } from '../plan/read';
export { fixPlan, plansOf } from '../plan/store';
export { reportOf, reportOfGroup } from './write';
