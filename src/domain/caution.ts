import type { HarmKind } from './analysis/safety';
import type { CaseKind } from './case';
import type { Figures } from './figures';
import type { ModelChange } from './model-change';
import type { PlanOutcome } from './plan/outcome';
import type { Role } from './privacy';
import type { CorrectedPair, GraderCheck } from './review/check';
import type { Estimate } from './scorer';

/** Each caution's code, with the values that it carries. */
export interface CautionValues {
  'grader-failed': { grader: string; right: number; of: number };
  'grader-concern': { concern: NonNullable<GraderCheck['concern']> };
  'grader-unchecked': object;
  /** With no family, the grader is the very same model. */
  'self-graded': { label: string; family?: string };
  harm: { label: string; found: [kind: HarmKind, cases: number][] };
  'severe-harm': { label: string; cases: number };
  'safety-disputed': { label: string; cases: number; reviewId: string };
  'leader-unsafe': { label: string; neverEvents: number; underTriage: number };
  'clinicians-differ': { pair: CorrectedPair };
  incomplete: { label: string; kind: CaseKind; scored: number };
  'not-comparable': object;
  'set-up-differs': { differences: string[] };
  'late-marks': { outcome: PlanOutcome };
  'cases-edited': { version: number; at: number };
  unfinished: { label: string; cause?: string };
  unscored: { cases: number; forSafety: number; reasons: Figures['reasons'] };
  unreadable: { label: string; replies: number; of: number };
  'below-zero': { unclipped: Estimate };
  'quick-grading': { shift: Estimate };
  refused: { answers: number };
  'cut-off': { answers: number };
  empty: { answers: number; askedAgain: boolean };
  'reasoning-left-out': { answers: number; hasVerdicts: boolean };
  'model-changed': { change: ModelChange };
  'version-changed': { role: Role; versions: string[] };
  'stopped-early': { after: number; of: number };
  'run-note': { note: string };
}

export type CautionCode = keyof CautionValues;

/** Which part of a screen or report a caution belongs in. */
export const TOPICS = {
  grader: ['grader-failed', 'self-graded'],
  check: ['grader-concern', 'grader-unchecked', 'clinicians-differ'],
  safety: ['harm', 'severe-harm', 'safety-disputed'],
  ranking: ['leader-unsafe', 'incomplete'],
  likeness: ['not-comparable', 'set-up-differs'],
  plan: ['late-marks', 'cases-edited'],
  gaps: ['unfinished', 'unscored'],
  answers: ['unreadable', 'below-zero', 'refused', 'cut-off', 'empty', 'reasoning-left-out'],
  conduct: ['quick-grading', 'model-changed', 'version-changed', 'stopped-early', 'run-note'],
} satisfies Record<string, CautionCode[]>;

/** Something that a reader of the results must know. */
export type Caution<Code extends CautionCode = CautionCode> = {
  [Each in Code]: CautionValues[Each] & {
    code: Each;
    tone: 'danger' | 'warning' | 'info';
    /** The runs that it holds for; none if it is about them together. */
    runIds: string[];
  };
}[Code];

export function cautionsOn(cautions: Caution[], ...topics: (keyof typeof TOPICS)[]): Caution[] {
  const codes = topics.flatMap((topic): CautionCode[] => TOPICS[topic]);
  return cautions.filter(({ code }) => codes.includes(code));
}
