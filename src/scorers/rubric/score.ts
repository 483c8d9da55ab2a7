import type { Criterion } from '../../domain/case';

/** Points earned over the positive points on offer. It can be negative, and is null if none are on offer. */
export function rubricScore(items: { points: number; met: boolean }[]): number | null {
  let earned = 0;
  let possible = 0;
  for (const { points, met } of items) {
    if (met) earned += points;
    if (points > 0) possible += points;
  }
  return possible > 0 ? earned / possible : null;
}

/** The score of a fully graded rubric, and of each criterion tag's criteria alone. */
export function scoreWithTags(
  criteria: Criterion[],
  met: boolean[],
): { score: number | null; parts: Record<string, number> } {
  const items = criteria.map(({ points, tags }, index) => ({ points, tags, met: met[index]! }));
  const parts = [...new Set(items.flatMap(({ tags }) => tags))].flatMap((tag) => {
    const score = rubricScore(items.filter(({ tags }) => tags.includes(tag)));
    return score === null ? [] : [[tag, score] as const];
  });
  return { score: rubricScore(items), parts: Object.fromEntries(parts) };
}
