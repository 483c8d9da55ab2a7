import type { CaseKind } from '../domain/case';
import type { Scorer } from '../domain/scorer';
import { rubric } from './rubric';
import { taskScorers } from './tasks';

const SCORERS = { rubric, ...taskScorers } satisfies Record<CaseKind, unknown>;

export const scorerOf = (kind: CaseKind): Scorer => SCORERS[kind] as Scorer;
