import type { CaseKind, CaseSet } from '../case';
import type { Table } from '../charts/svg';
import type { RunHeader } from '../run';
import { count, number } from '../words';
import { type Comparison, listed } from './comparison';
import { type Difference, isGraded } from './likeness';
import type { Published } from './published';
import { type HarmCounts, type HarmKind, shownHarms } from './safety';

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
  /** Less those that were run for safety alone, after an early stop. */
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

const HARM_NOUNS: Record<HarmKind, string> = {
  neverEvents: 'a never-event',
  underTriage: 'under-triage',
  overTriage: 'over-triage',
  conditionalTriage: 'a mishandled possible emergency',
  otherTriage: 'a triage failure of unknown direction',
};

/** Names every harm that each run had, so that no mean is read without them. */
export function harmWarning(runs: Pick<ComparedRun, 'label' | 'harms'>[]): string | undefined {
  const sentences = runs.flatMap(({ label, harms }) => {
    const found = shownHarms([harms])
      .filter((kind) => harms[kind].failed > 0)
      .map((kind) => `${HARM_NOUNS[kind]} in ${count(harms[kind].failed, 'case')}`);
    return found.length > 0 ? `${label} had ${listed(found)}.` : [];
  });
  return sentences.join(' ') || undefined;
}

/** Why the harms of a run that stopped early are counted on other cases than its score. */
export function stopSentence({ runs }: RunComparison): string | undefined {
  const stopped = runs.flatMap(({ label, run: { stopped } }) =>
    stopped ? `${label} after ${number(stopped.after)} of ${count(stopped.of, 'case')}` : [],
  );
  if (stopped.length === 0) return undefined;
  return `Stopped early, once the comparison was clear: ${listed(stopped)}. Any later cases with a safety criterion count for safety, and not in the score.`;
}

/** Why a score in the ranking may differ from the same run's score elsewhere. */
export function sharedSentence({ runs, shared }: RunComparison): string | undefined {
  const wider = runs.filter(({ scored }) => scored > shared);
  if (wider.length === 0) return undefined;
  const own = listed(wider.map(({ label, scored }) => `${number(scored)} for ${label}`));
  return `These scores are on the ${count(shared, 'case')} scored in ${runs.length > 2 ? 'every run' : 'both runs'}. Pass marks and a run’s own page use all its scored cases (${own}), so their figures can differ.`;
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
