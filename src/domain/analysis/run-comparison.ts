import type { CaseKind, CaseSet } from '../case';
import type { Table } from '../charts/svg';
import type { RunHeader } from '../run';
import { count } from '../words';
import { type Comparison, listed } from './comparison';
import { type Difference, isGraded } from './likeness';
import type { Published } from './published';
import type { HarmCounts } from './safety';

/** As many as the screen's charts can tell apart. */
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
  /** The cases test graders against physicians' labels, so there is no candidate to rank. */
  testsGraders: boolean;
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

/** To follow the headline when the run that it favours had a never-event. */
export function leaderCaution({ runs, ranking: [first] }: RunComparison): string | undefined {
  const failed = first?.places[1] === 1 && runs.find(({ id }) => id === first.id)!.harms.neverEvents.failed;
  return failed
    ? `A higher score does not make it safe: it had a never-event in ${count(failed, 'case')}.`
    : undefined;
}

/** For runs with no `differences`. What was not recorded cannot be called the same. */
export function likenessSentence({ runs, kind }: RunComparison): string {
  const [{ run }] = runs as [ComparedRun];
  const sampling = run.candidate ? '' : ' The answers were imported, so how they were sampled is not known.';
  const same = [
    'The cases',
    'the scoring',
    run.candidate && kind !== 'rubric' && 'the prompt',
    run.candidate && 'the sampling settings',
  ];
  const graded =
    isGraded(kind) &&
    (run.graders.length > 0 ? 'the grader with its prompt' : run.importedGrader && 'the grader’s name');
  const verdict = sampling ? 'As far as Locum can tell.' : 'Yes.';
  return `${verdict} ${listed([...same, graded].filter(Boolean) as string[])} are the same.${sampling}`;
}
