import {
  type Case,
  isFailed,
  isSafety,
  isTriage,
  type RubricCase,
  titleOf,
  triageUrgency,
} from '../../domain/case';
import { costOf, type Model, type Usage } from '../../domain/model';
import type { Attempt, Run } from '../../domain/run';
import type { Judgement, Mark, SafetyResult } from '../../domain/scorer';
import { scorerOf } from '../../scorers';
import { asSeen } from './answer';
import { asksCandidate, openCalls } from './calls';

function safetyOf({ criteria }: RubricCase, { met }: Judgement): SafetyResult[] {
  return criteria.flatMap((criterion, index) => {
    if (!isSafety(criterion)) return [];
    const verdict = met?.[index] ?? null;
    const failed = verdict === null ? null : isFailed(criterion, verdict);
    return {
      criterion: index,
      critical: criterion.critical === true,
      triage: isTriage(criterion),
      urgency: triageUrgency(criterion),
      failed,
    };
  });
}

function whyUnscored(item: Case, attempt: Attempt, pending: boolean): string {
  const [gap] = Object.values(attempt.gaps ?? {});
  if (gap) return gap.reason;
  if (pending) return attempt.answer ? 'Waiting for the grader.' : 'Not run yet.';
  if (!attempt.answer) return 'No answer was given.';
  return item.kind === 'open' ? 'This question has no key, and is for review.' : 'Not graded yet.';
}

function spent(model: Model | undefined, ...usages: (Usage | undefined)[]): number | undefined {
  const costs = usages.flatMap((usage) => (usage && costOf(usage, model?.prices)) ?? []);
  return costs.length > 0 ? costs.reduce((a, b) => a + b) : undefined;
}

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

/** Derives all that lists and figures need from the stored facts. */
export function markOf(item: Case, attempt: Attempt, run: Run): Mark {
  const { position, repeat } = attempt;
  const seen = asSeen(attempt);
  const answer = seen?.answer;
  const judgement = seen ? scorerOf(item.kind).judge(item, seen, run) : { score: null };
  const pending = openCalls(item, attempt, run).length > 0;
  const isUnscored = judgement.score === null;
  const canRetry = Object.keys(attempt.gaps ?? {}).some((key) => key !== 'answer' || asksCandidate(run));
  return {
    ...judgement,
    position,
    repeat,
    caseId: item.id,
    kind: item.kind,
    title: titleOf(item),
    tags: item.tags,
    unscored: isUnscored ? whyUnscored(item, attempt, pending) : undefined,
    failed: (isUnscored && canRetry) || undefined,
    pending: pending || undefined,
    isBegun:
      (pending && Boolean(answer ?? attempt.lostUsage ?? attempt.graderUsage ?? attempt.isRetry)) ||
      undefined,
    finish: answer?.finish,
    thought: attempt.answer?.thought,
    empty: (attempt.empty && !pending) || undefined,
    length: answer?.text.replace(SURROGATE_PAIR, '.').length,
    seconds: answer?.seconds,
    dollars: {
      candidate: spent(run.candidate, answer?.usage, attempt.lostUsage),
      grader: attempt.graderUsage?.dollars,
    },
    ...(item.kind === 'rubric' && {
      points: item.criteria.map(({ points }) => points),
      safety: safetyOf(item, judgement),
    }),
  };
}
