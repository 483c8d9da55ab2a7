import type { Estimate } from '../scorer';

export interface PairedTest {
  /** b minus a, over the cases that both scored. */
  difference: Estimate;
  p: number;
  test: 't' | 'mcnemar' | 'audited' | 'sequential' | 'bootstrap';
  /** Of the per-case differences. */
  variance: number;
  /** Cases on which b scored higher, the same and lower. */
  wins: number;
  ties: number;
  losses: number;
}

export interface Finding extends PairedTest {
  /** Holm's correction of `p` for the other comparisons made with it. */
  adjustedP: number;
  /** Null is "cannot tell". */
  better: 'a' | 'b' | null;
}

export interface Named {
  id: string;
  label: string;
}

/** Never-events and under-triage in two runs, on the cases where both are known. */
export interface SafetyTest {
  cases: number;
  /** The cases with either harm, in a and in b. */
  harmed: [a: number, b: number];
  /** One run had more tries, and so more chances to fail. Its further ones are left out. */
  isTrimmed: boolean;
  /** By the exact McNemar test, with Holm's correction. */
  adjustedP: number;
  safer: 'a' | 'b' | null;
}

export interface Pair extends Finding {
  a: Named;
  b: Named;
  /** Absent where no shared case measures those harms. */
  safety?: SafetyTest;
  /** For an open question, the further cases that would settle it. Null when no difference was seen. */
  moreCases: number | null;
  /** By theme, axis and tag. */
  breakdown: (Finding & { tag: string })[];
}

export interface Standing extends Named {
  /** Over the cases that every ranked run scored. */
  score: Estimate;
  /** The best and the worst place that the tests leave open. */
  places: [number, number];
  tiedWith: string[];
}

export interface Comparison {
  /** Every two runs that share a scored case. */
  pairs: Pair[];
  /** Highest score first, less any run with far fewer cases than the rest. Empty if they share none. */
  ranking: Standing[];
}

/** As many as the screen's charts can tell apart. */
export const MOST_RUNS = 12;

/** The pair of the two runs that scored highest. */
export function leadingPair({ pairs, ranking }: Comparison): Pair | undefined {
  const leaders = ranking.slice(0, 2).map(({ id }) => id);
  return pairs.find(({ a, b }) => leaders.includes(a.id) && leaders.includes(b.id));
}
