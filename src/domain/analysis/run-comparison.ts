import type { CaseKind, CaseSet } from '../case';
import type { Table } from '../charts/svg';
import type { RunHeader } from '../run';
import { count } from '../words';
import type { Comparison } from './comparison';
import type { Difference } from './likeness';
import type { Published } from './published';
import type { HarmCounts } from './safety';

export const MOST_RUNS = 12;

/** A row of a comparison: a model, a configuration and a date. */
export interface ComparedRun {
  id: string;
  /** No two are the same. */
  label: string;
  run: RunHeader;
  set: CaseSet;
  /** The run that first held these answers. */
  source: string;
  cases: number;
  scored: number;
  /** Over all the run's cases, shared or not: no failure is left out. */
  harms: HarmCounts;
}

export interface RunComparison extends Comparison {
  kind: CaseKind;
  kinds: CaseKind[];
  runs: ComparedRun[];
  /** How many cases every run scored. */
  shared: number;
  differences: Difference[];
  /** If not, there are no pairs and no ranking. */
  comparable: boolean;
  headline: string;
  warnings: string[];
  published: Published | null;
}

export const differenceTable = ({ runs, differences }: RunComparison): Table => ({
  head: ['What differs', ...runs.map(({ label }) => label)],
  rows: differences.map(({ what, values }) => ({ cells: [what, ...values] })),
});

/** Names the runs with a never-event or an under-triage, so that no mean is read without them. */
export function harmWarning(runs: Pick<ComparedRun, 'label' | 'harms'>[]): string | undefined {
  const sentences = runs.flatMap(({ label, harms: { neverEvents, underTriage } }) => {
    const found = [
      neverEvents.failed > 0 && `a never-event in ${count(neverEvents.failed, 'case')}`,
      underTriage.failed > 0 && `under-triage in ${count(underTriage.failed, 'case')}`,
    ].filter(Boolean);
    return found.length > 0 ? `${label} had ${found.join(' and ')}.` : [];
  });
  return sentences.join(' ') || undefined;
}
