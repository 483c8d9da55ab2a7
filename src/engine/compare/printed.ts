import type { Finding } from '../../domain/analysis/comparison';
import type { CaseKind } from '../../domain/case';
import { compareRuns } from './runs';

export interface PrintedComparison extends Omit<Finding, 'better' | 'variance'> {
  a: string;
  b: string;
  kind: CaseKind;
  /** Null is "cannot tell". */
  winner: string | null;
  moreCases: number | null;
}

export interface Printed {
  comparisons: PrintedComparison[];
  /** What a reader of the comparisons must know, such as why there are none. */
  warnings: string[];
}

/** What `locum run` prints: every pair in the order given, for each kind of case. */
export async function printedComparisons(ids: string[]): Promise<Printed> {
  const first = await compareRuns(ids);
  const all = [first];
  for (const kind of first.kinds.slice(1)) all.push(await compareRuns(ids, kind));
  const comparisons = all.flatMap(({ kind, pairs }) =>
    pairs.map(({ a, b, better, variance, breakdown, ...test }) => ({
      ...{ a: a.label, b: b.label, kind, ...test },
      winner: better && { a, b }[better].label,
    })),
  );
  const warnings = all.flatMap(({ comparable, headline, warnings }) =>
    comparable ? warnings : [headline, ...warnings],
  );
  return { comparisons, warnings: [...new Set(warnings)] };
}
