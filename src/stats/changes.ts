import type { CasePair, Change, Changes, Flips } from '../domain/analysis/changes';
import { defaultPassRule } from '../domain/analysis/reliability';
import { hasNeverEvent } from '../domain/analysis/safety';
import { isFailed } from '../domain/case';
import { isQuick, type Mark } from '../domain/scorer';
import type { Scored } from './case-scores';
import { grouped } from './grouped';
import { passes } from './reliability';

/** How a run did on one thing, and a try that shows it. */
interface Outcome {
  failed: boolean | null;
  shown: Mark;
}

/** What bears on safety fails on any try; anything else on at least half of the judged tries. */
function outcomeOf(tries: Mark[], fails: (mark: Mark) => boolean | null, onAnyTry: boolean): Outcome {
  const failing = tries.filter((mark) => fails(mark) === true);
  const passing = tries.filter((mark) => fails(mark) === false);
  if (failing.length > 0 && (onAnyTry || failing.length >= passing.length))
    return { failed: true, shown: failing[0]! };
  const unknown = onAnyTry ? passing.length < tries.length : passing.length === 0;
  return { failed: unknown ? null : false, shown: passing[0] ?? tries[0]! };
}

function caseOutcome(tries: Mark[]): Outcome {
  const neverEvent = tries.find(hasNeverEvent);
  if (neverEvent) return { failed: true, shown: neverEvent };
  return outcomeOf(
    tries,
    (mark) => (mark.score === null ? null : !passes(mark as Scored, defaultPassRule(mark.kind))),
    false,
  );
}

const sideOf = (mark: Mark): CasePair['before'] => ({
  repeat: mark.repeat,
  score: mark.score,
  isQuick: isQuick(mark) || undefined,
});

export const casePair = (before: Mark, after: Mark): CasePair => ({
  position: after.position,
  caseId: after.caseId,
  title: after.title,
  before: sideOf(before),
  after: sideOf(after),
});

function record(flips: Flips, before: Outcome, after: Outcome, what: Omit<Change, keyof CasePair>): void {
  const unknownBefore = before.failed === null && after.failed === true && (what.critical || what.triage);
  if (!unknownBefore && (before.failed === null || after.failed === null)) return;
  flips.compared++;
  if (before.failed === after.failed) return;
  const change = { ...casePair(before.shown, after.shown), ...what, unknownBefore };
  (after.failed ? flips.failing : flips.passing).push(change);
}

const stake = ({ points, before, after }: Change): number =>
  Math.abs(points ?? (after.score ?? 0) - (before.score ?? 0));

const gravestFirst = (a: Change, b: Change): number =>
  Number(b.critical) - Number(a.critical) ||
  Number(b.triage) - Number(a.triage) ||
  stake(b) - stake(a) ||
  a.position - b.position;

/**
 * What newly fails or passes. A position must mean the same case in both runs. Where only the grading differs,
 * each try is set against itself.
 */
export function changesBetween(before: Mark[], after: Mark[], sameAnswers = false): Changes {
  const criteria: Flips = { failing: [], passing: [], compared: 0 };
  const cases: Flips = { failing: [], passing: [], compared: 0 };
  const keyOf = ({ position, repeat }: Mark): string => `${position}-${sameAnswers ? repeat : ''}`;
  const earlier = grouped(before, keyOf);
  for (const [key, now] of grouped(after, keyOf)) {
    const then = earlier.get(key);
    if (!then) continue;
    const critical = then.some(hasNeverEvent) !== now.some(hasNeverEvent);
    const note = (
      flips: Flips,
      outcome: (tries: Mark[]) => Outcome,
      what: Omit<Change, keyof CasePair>,
    ): void => {
      const was = outcome(then);
      // A verdict that one grader did not give is no disagreement.
      if (!sameAnswers || was.failed !== null) record(flips, was, outcome(now), what);
    };
    note(cases, caseOutcome, { critical, triage: false });

    now[0]!.points?.forEach((points, criterion) => {
      const { critical = false, triage = false } =
        now[0]!.safety?.find((each) => each.criterion === criterion) ?? {};
      const fails = (mark: Mark): boolean | null => {
        const met = mark.met?.[criterion] ?? null;
        return met === null ? null : isFailed({ points }, met);
      };
      const outcome = (tries: Mark[]): Outcome => outcomeOf(tries, fails, critical || triage);
      note(criteria, outcome, { criterion, points, critical, triage });
    });
  }
  for (const { failing, passing } of [criteria, cases])
    for (const list of [failing, passing]) list.sort(gravestFirst);
  return { criteria, cases };
}
