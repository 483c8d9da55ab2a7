import { isGraded } from '../domain/analysis/like-for-like';
import { figuresOn } from '../domain/figures';
import type { RunComparison, RunFindings } from '../domain/findings';
import { count, listed, number } from '../domain/words';
import type { Table } from './charts/svg';

export const differenceTable = ({ runs, differences }: RunComparison): Table => ({
  head: ['What differs', ...runs.map(({ label }) => label)],
  rows: differences.map(({ what, values }) => ({ cells: [what, ...values] })),
});

/** Why a score in the ranking may differ from the same run's score elsewhere. */
export function sharedSentence({ runs, ranking, kind, shared }: RunComparison): string | undefined {
  const wider = runs
    .filter(({ id }) => ranking.some((each) => each.id === id))
    .map((run) => ({ label: run.label, scored: figuresOn(run, kind)!.scored }))
    .filter(({ scored }) => scored > shared);
  if (wider.length === 0) return undefined;
  const own = listed(wider.map(({ label, scored }) => `${number(scored)} for ${label}`));
  return `These scores are on the ${count(shared, 'case')} scored in ${ranking.length > 2 ? 'every ranked run' : 'both runs'}. Pass marks and a run’s own page use all its scored cases (${own}), so their figures can differ.`;
}

/** For runs with no `differences`. What was not recorded cannot be called the same. */
export function likenessSentence({ runs, kind }: RunComparison): string {
  const [{ run }] = runs as [RunFindings];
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
