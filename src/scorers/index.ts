import type { CaseKind } from '../domain/case';
import type { Scorer } from '../domain/scorer';
import { rubric } from './rubric';

const SCORERS: Partial<Record<CaseKind, unknown>> = { rubric };

export const scorerOf = (kind: CaseKind): Scorer => SCORERS[kind] as Scorer;
