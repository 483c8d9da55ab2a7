import type { Comparison } from './comparison';

/** Whether two graders rank the same answers alike. Both comparisons must list the same pairs in order. */
export function rankingVerdict(one: Comparison, other: Comparison): string {
  if (one.pairs.length === 0)
    return 'Cannot tell whether the ranking holds: both graders have scored no case in common.';
  const changed = one.pairs
    .map((pair, index) => ({ ...pair, then: other.pairs[index]!.better }))
    .filter(({ better, then }) => better !== then);
  const reversed = changed.find(({ better, then }) => better && then);
  if (reversed)
    return `The ranking does not hold: the graders put ${reversed.a.label} and ${reversed.b.label} in opposite orders.`;
  if (changed[0])
    return `The ranking holds only in part: one grader tells ${changed[0].a.label} from ${changed[0].b.label}, and the other cannot.`;
  return one.pairs.some(({ better }) => better)
    ? 'The ranking holds: both graders find the same clear differences.'
    : 'Neither grader can tell these models apart.';
}
