import type { Comparison } from '../domain/analysis/comparison';
import type { RankingHolds } from '../domain/findings';

/** Whether two graders rank the same answers alike. Both comparisons must list the same pairs in order. */
export function rankingHolds(one: Comparison, other: Comparison): RankingHolds {
  if (one.pairs.length === 0) return { code: 'no-shared-case' };
  const changed = one.pairs
    .map(({ a, b, better }, index) => ({ a, b, better, then: other.pairs[index]!.better }))
    .filter(({ better, then }) => better !== then);
  const reversed = changed.find(({ better, then }) => better && then);
  const pair = reversed ?? changed[0];
  if (pair) return { code: reversed ? 'reversed' : 'in-part', a: pair.a, b: pair.b };
  return { code: one.pairs.some(({ better }) => better) ? 'holds' : 'no-difference' };
}
