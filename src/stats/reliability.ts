import { mean, sampleStandardDeviation, sum } from 'simple-statistics';
import type { PassRule, Reliability } from '../domain/analysis/reliability';
import { hasNeverEvent } from '../domain/analysis/safety';
import type { Estimate, Mark } from '../domain/scorer';
import { byCase, counted, type Scored } from './case-scores';
import { clip, clipped, meanEstimate, ROUNDING } from './intervals';
import { refOf } from './safety';

/** pass^k, or C(c, k) / C(n, k): the chance that k of the n tries, drawn at random, are all among the c. */
export function passAllK(n: number, c: number, k: number): number {
  if (c < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (c - drawn) / (n - drawn);
  return chance;
}

export const passAtK = (n: number, c: number, k: number): number => 1 - passAllK(n, n - c, k);

/** The expected lowest of k of these scores, drawn at random. */
export function worstAtK(scores: number[], k: number): number {
  const n = scores.length;
  const sorted = scores.toSorted((a, b) => a - b);
  // Summed as steps up from the lowest score, so that equal scores come back exactly.
  return sum(sorted.map((score, i) => (score - (sorted[i - 1] ?? 0)) * passAllK(n, n - i, k)));
}

export const passes = (mark: Scored, { least, noNeverEvent }: PassRule): boolean =>
  mark.score >= least - ROUNDING && !(noNeverEvent && hasNeverEvent(mark));

/** Null unless some case was scored on each of at least two tries. */
export function reliabilityOf(marks: Mark[], tries: number, rule: PassRule): Reliability | null {
  const cases = counted(marks)
    .filter(({ length }) => length === tries)
    .map((each) => ({
      each,
      scores: each.map(({ score }) => score),
      passed: each.filter((mark) => passes(mark, rule)).length,
    }));
  if (tries < 2 || cases.length === 0) return null;

  const curve = (at: (item: (typeof cases)[number], k: number) => number): Estimate[] =>
    Array.from({ length: tries }, (_, index) =>
      clipped(meanEstimate(cases.map((item) => at(item, index + 1)))),
    );
  const rounds = Array.from({ length: tries }, (_, round) =>
    clip(mean(cases.map(({ scores }) => scores[round]!))),
  );
  const unsteady = cases
    .map(({ each, scores, passed }) => {
      const [worst, best] = [Math.min(...scores), Math.max(...scores)];
      return { ref: { ...refOf(each[scores.indexOf(worst)]!), best, passes: passed }, range: best - worst };
    })
    .filter(({ range, ref }) => range > ROUNDING || ref.passes % tries !== 0)
    .sort((a, b) => b.range - a.range || a.ref.position - b.ref.position)
    .map(({ ref }) => ref);
  return {
    tries,
    quick: marks.some(({ quick }) => quick?.audited === false),
    cases: cases.length,
    leftOut: byCase(marks).length - cases.length,
    worstAt: curve(({ scores }, k) => worstAtK(scores, k)),
    passAll: curve(({ passed }, k) => passAllK(tries, passed, k)),
    passAny: curve(({ passed }, k) => passAtK(tries, passed, k)),
    rounds,
    spread: sampleStandardDeviation(rounds),
    unsteady,
  };
}
