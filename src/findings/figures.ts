import type { CaseKind } from '../domain/case';
import type { Figures, KindFigures } from '../domain/figures';
import type { Estimate, Mark, Pooling } from '../domain/scorer';
import { graderTestFigures } from '../stats/agreement-card';
import {
  auditShift,
  byCase,
  caseScores,
  counted,
  isScored,
  meanScore,
  scoresByName,
  tagTest,
} from '../stats/case-scores';
import { clipped, ROUNDING } from '../stats/intervals';
import { safetyOf } from '../stats/safety';
import type { Facts } from './facts';

/** The one count of "cases scored". Those that ran after an early stop, for safety alone, are not in it. */
function countsIn(marks: Mark[]): { cases: number; scored: number } {
  return { cases: byCase(marks.filter(({ extra }) => !extra)).length, scored: counted(marks).length };
}

export function kindFigures(kind: CaseKind, marks: Mark[], seed: number, { pool }: Pooling): KindFigures {
  const scores = caseScores(marks);
  const counts = { kind, ...countsIn(marks) };
  if (scores.length === 0) return { ...counts, tags: [], others: [] };

  if (marks.some(({ labels }) => labels))
    return { ...counts, testsGrader: true, ...graderTestFigures(marks) };

  const shift = auditShift(scores);
  const named = [...scoresByName(marks)]
    .map(([name, values]): [string, Estimate] => [name, clipped(meanScore(values, shift))])
    .sort(([a], [b]) => a.localeCompare(b));
  const isTag = tagTest(marks);
  const whole = counted(marks).flat();
  const mean = meanScore(scores, shift);
  const unread = whole.filter(({ detail }) => detail?.unread).length;
  const { score: pooledScore, ...pooled } = pool?.(whole, seed) ?? {};
  // Where the headline pools over cases, so must each tag's figure.
  const pooledUnder = (tag: string): Estimate | undefined => {
    const own = pooledScore ? whole.filter(({ tags }) => tags.includes(tag)) : [];
    return own.length > 0 ? pool!(own, seed).score : undefined;
  };
  return {
    ...counts,
    shift,
    score: pooledScore ?? clipped(mean),
    unclipped: mean.value < -ROUNDING ? mean : undefined,
    unread: unread > 0 ? { replies: unread, of: whole.length } : undefined,
    tags: named.filter(([name]) => isTag(name)).map(([tag, own]) => [tag, pooledUnder(tag) ?? own]),
    others: [...new Map([...named.filter(([name]) => !isTag(name)), ...Object.entries(pooled)])],
  };
}

export function figuresOf(marks: Mark[], seed: number, poolingOf: Facts['poolingOf']): Figures {
  const { neverEvents } = safetyOf(marks);
  const cases = byCase(marks);
  const reasons = new Map<string, number>();
  for (const tries of cases) {
    const reason = tries.find(({ unscored }) => unscored)?.unscored;
    if (reason) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  }
  const counts = countsIn(marks);
  const later = cases.filter(([mark]) => mark!.extra);
  const kinds = [...new Set(marks.map(({ kind }) => kind))].sort();
  return {
    ...counts,
    unscored: counts.cases - counts.scored,
    forSafety: later[0] && {
      cases: later.length,
      unscored: later.filter((tries) => !isScored(tries)).length,
    },
    kinds: kinds.map((kind) =>
      kindFigures(
        kind,
        marks.filter((mark) => mark.kind === kind),
        seed,
        poolingOf(kind),
      ),
    ),
    neverEvents: { cases: neverEvents.cases, failed: neverEvents.failed, unknown: neverEvents.unknown },
    refused: marks.filter(({ finish }) => finish === 'refused').length,
    cutOff: marks.filter(({ finish }) => finish === 'cut-off').length,
    empty: marks.filter(({ empty }) => empty).length,
    withReasoning: marks.filter(({ thought }) => thought).length,
    failed: marks.filter(({ failed }) => failed).length,
    reasons: [...reasons].sort((a, b) => b[1] - a[1]),
  };
}
