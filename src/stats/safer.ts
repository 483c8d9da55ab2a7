import type { SafetyTest } from '../domain/analysis/comparison';
import type { Mark } from '../domain/scorer';
import { byCase } from './case-scores';
import { grouped } from './grouped';
import { mcnemar } from './paired';
import { isHarmed } from './safety';

/** Never-events and under-triage, case by case, with a p that is not yet corrected. Undefined if no case tells. */
export function safetyTest(
  a: Mark[],
  b: Mark[],
): (Omit<SafetyTest, 'adjustedP' | 'safer'> & { p: number }) | undefined {
  const others = grouped(b, ({ position }) => position);
  const known = byCase(a).flatMap((own) => {
    const other = others.get(own[0]!.position) ?? [];
    const tries = Math.min(own.length, other.length);
    const [first, second] = [own, other].map((each) => isHarmed(each.slice(0, tries)));
    return first === null || second === null ? [] : { first, second, isTrimmed: own.length !== other.length };
  });
  if (known.length === 0) return undefined;
  const both = known.filter(({ first, second }) => first && second).length;
  const inA = known.filter(({ first }) => first).length;
  const inB = known.filter(({ second }) => second).length;
  return {
    cases: known.length,
    harmed: [inA, inB],
    isTrimmed: known.some(({ isTrimmed }) => isTrimmed),
    p: inA === inB ? 1 : mcnemar(inA - both, inB - both),
  };
}
