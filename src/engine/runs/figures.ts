import type { CaseKind } from '../../domain/case';
import type { Figures, KindFigures } from '../../domain/figures';
import type { Run } from '../../domain/run';
import type { Estimate, Mark } from '../../domain/scorer';
import { scorerOf } from '../../scorers';
import { graderTestFigures } from '../../stats/agreement-card';
import {
  auditShift,
  byCase,
  caseScores,
  counted,
  isScored,
  meanScore,
  scoresByName,
  tagTest,
} from '../../stats/case-scores';
import { clipped } from '../../stats/intervals';
import { safetyOf } from '../../stats/safety';

function kindFigures(kind: CaseKind, marks: Mark[], seed: number): KindFigures {
  const cases = byCase(marks);
  const scored = cases.filter(isScored);
  const scores = caseScores(marks);
  const counts = { kind, cases: cases.length, scored: scored.length };
  if (scores.length === 0) return { ...counts, tags: [], others: [] };

  if (marks.some(({ labels }) => labels))
    return { ...counts, testsGrader: true, ...graderTestFigures(marks) };

  const shift = auditShift(scores);
  const named = [...scoresByName(marks)]
    .map(([name, values]): [string, Estimate] => [name, clipped(meanScore(values, shift))])
    .sort(([a], [b]) => a.localeCompare(b));
  const isTag = tagTest(marks);
  const whole = counted(marks).flat();
  const { pool } = scorerOf(kind);
  const { score: pooledScore, ...pooled } = pool?.(whole, seed) ?? {};
  // Where the headline pools over cases, so must each tag's figure.
  const pooledUnder = (tag: string): Estimate | undefined => {
    const own = pooledScore ? whole.filter(({ tags }) => tags.includes(tag)) : [];
    return own.length > 0 ? pool!(own, seed).score : undefined;
  };
  return {
    ...counts,
    shift,
    score: pooledScore ?? clipped(meanScore(scores, shift)),
    tags: named.filter(([name]) => isTag(name)).map(([tag, mean]) => [tag, pooledUnder(tag) ?? mean]),
    others: [...new Map([...named.filter(([name]) => !isTag(name)), ...Object.entries(pooled)])],
  };
}

/** Reused answers were paid for by an earlier run. */
export function spentOn(marks: Mark[], run: Run): number | undefined {
  const costs = marks.flatMap(({ dollars }) => [
    dollars.grader,
    run.regradeOf ? undefined : dollars.candidate,
  ]);
  return costs.reduce((total, cost) => (cost === undefined ? total : (total ?? 0) + cost), undefined);
}

export function figuresOf(marks: Mark[], run: Run): Figures {
  const { neverEvents } = safetyOf(marks);
  const cases = byCase(marks);
  const reasons = new Map<string, number>();
  for (const tries of cases) {
    const reason = tries.find(({ unscored }) => unscored)?.unscored;
    if (reason) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  }
  const scored = cases.filter(isScored).length;
  const kinds = [...new Set(marks.map(({ kind }) => kind))].sort();
  return {
    cases: cases.length,
    scored,
    unscored: cases.length - scored,
    kinds: kinds.map((kind) =>
      kindFigures(
        kind,
        marks.filter((mark) => mark.kind === kind),
        run.seed,
      ),
    ),
    neverEvents: { cases: neverEvents.cases, failed: neverEvents.failed, unknown: neverEvents.unknown },
    dollars: spentOn(marks, run),
    refused: marks.filter(({ finish }) => finish === 'refused').length,
    cutOff: marks.filter(({ finish }) => finish === 'cut-off').length,
    empty: marks.filter(({ empty }) => empty).length,
    withReasoning: marks.filter(({ thought }) => thought).length,
    failed: marks.filter(({ failed }) => failed).length,
    reasons: [...reasons].sort((a, b) => b[1] - a[1]),
  };
}

/** Every figure by name. With several kinds there is no `score`, and each name starts with its kind. */
export function metricsOf({ kinds }: Figures): Record<string, Estimate> {
  const entries = kinds.flatMap(({ kind, score, tags, others }) => {
    const named = [...tags, ...others].filter(([name]) => name !== 'score');
    const all = score ? [['score', score] as const, ...named] : [];
    return all.map(([name, estimate]) => [kinds.length > 1 ? `${kind}/${name}` : name, estimate]);
  });
  return Object.fromEntries(entries);
}
