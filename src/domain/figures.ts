import type { Harm } from './analysis/safety';
import type { CaseKind } from './case';
import type { Estimate } from './scorer';

/** The figures of one kind of case. Kinds are never averaged together. */
export interface KindFigures {
  kind: CaseKind;
  /** As in `Figures`. */
  cases: number;
  scored: number;
  /** Absent until a case is scored. */
  score?: Estimate;
  /** Where penalties outweigh the points earned: the mean before it is clipped at zero. */
  unclipped?: Estimate;
  /** Of the scored replies, those with no readable answer. */
  unread?: { replies: number; of: number };
  /** By case tag or criterion tag. */
  tags: [string, Estimate][];
  /** The scorer's further figures, such as recall. */
  others: [string, Estimate][];
  /** For quick grading: what the audit adds to the quick score. */
  shift?: Estimate;
  /** The cases came with physicians' labels, and each figure is the grader's macro F1. */
  testsGrader?: boolean;
}

export interface Figures {
  /** The cases that the score is meant to rest on, those that it does, and the rest. */
  cases: number;
  scored: number;
  unscored: number;
  /** Further cases that ran after an early stop. They count for safety alone. */
  forSafety?: { cases: number; unscored: number };
  kinds: KindFigures[];
  neverEvents: Pick<Harm, 'cases' | 'failed' | 'unknown'>;
  /** What the run spent; absent where no price is known. */
  dollars?: number;
  /** Counts of answers. */
  refused: number;
  cutOff: number;
  empty: number;
  withReasoning: number;
  /** Tries with a call that was given up. */
  failed: number;
  /** Why cases are unscored, commonest first. */
  reasons: [reason: string, cases: number][];
}

export const CONSENSUS_TAG = 'level:cluster';

/** One minus the score on HealthBench's consensus criteria. */
export function consensusErrorRate({ tags }: KindFigures): Estimate | undefined {
  const score = tags.find(([tag]) => tag === CONSENSUS_TAG)?.[1];
  const rest = (share: number | null): number | null => (share === null ? null : 1 - share);
  return score && { value: 1 - score.value, low: rest(score.high), high: rest(score.low), n: score.n };
}

/** The entry that a score mark speaks of. A mark that names no kind fits only cases that are all of one. */
export function ofKind<T extends { kind: CaseKind }>(
  entries: T[],
  kind: CaseKind | undefined,
): T | undefined {
  const fitting = entries.filter((each) => (kind ? each.kind === kind : each.kind !== 'open'));
  return fitting.length === 1 ? fitting[0] : undefined;
}

export const figuresOn = ({ figures }: { figures: Figures }, kind: CaseKind): KindFigures | undefined =>
  figures.kinds.find((own) => own.kind === kind);
