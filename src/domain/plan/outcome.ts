import { listed, type Named } from '../analysis/comparison';
import { count, dateTime } from '../words';
import type { FixedPlan, PassMark } from './plan';

export type Result = 'met' | 'missed' | 'cannot-tell';

export const RESULTS: Record<Result, { mark: string; run: string; sign: string }> = {
  met: { mark: 'Met', run: 'Passes', sign: '✓' },
  missed: { mark: 'Missed', run: 'Does not pass', sign: '✗' },
  'cannot-tell': { mark: 'Cannot tell', run: 'Not shown to pass', sign: '?' },
};

export const HOW_JUDGED =
  'A score or rate is met only if its whole 95% interval clears the mark, and missed only if all of it falls short. A count is judged as seen. If unscored cases could reverse a result, it is “cannot tell”.';

export interface Judged {
  result: Result;
  /** The figure that was judged, or why there is none. */
  found: string;
}

export interface JudgedRun extends Named {
  /** In the order of the plan's marks. */
  marks: Judged[];
  result: Result;
  /** How many of its cases have a score. */
  scored: number;
  /** Whether the plan was fixed before this run had results. Imported verdicts carry no date. */
  timing: 'before' | 'after' | 'unknown';
  /** For a plan that changed since: the result by the last version from before the run. */
  formerly?: { number: number; result: Result };
}

export interface PlanOutcome {
  plan: FixedPlan;
  runs: JudgedRun[];
}

export function overall(marks: Judged[]): Result {
  if (marks.some(({ result }) => result === 'missed')) return 'missed';
  return marks.every(({ result }) => result === 'met') ? 'met' : 'cannot-tell';
}

function clause(runs: JudgedRun[], one: string, many: string): string[] {
  if (runs.length === 0) return [];
  return [`${listed(runs.map(({ label }) => label))} ${runs.length === 1 ? one : many}.`];
}

/** A harm that was seen misses its mark even before any case has a score. */
const isUngraded = ({ result, scored }: JudgedRun): boolean => result === 'cannot-tell' && scored === 0;

function nonePasses(runs: JudgedRun[]): string {
  const isOpen = runs.some(({ result }) => result === 'cannot-tell');
  if (runs.length === 1) return `${runs[0]!.label} ${isOpen ? 'is not shown to pass' : 'does not pass'}.`;
  return isOpen ? 'No model is shown to pass.' : 'No model passes.';
}

/** The answer to "does any model pass?", and then what became of the rest. */
export function outcomeSentences({ runs }: PlanOutcome): string[] {
  const ungraded = clause(runs.filter(isUngraded), 'is not graded yet', 'are not graded yet');
  if (runs.every(isUngraded)) return ungraded;
  const having = (wanted: Result): JudgedRun[] =>
    runs.filter((run) => run.result === wanted && !isUngraded(run));
  const rest = (wanted: Result): JudgedRun[] =>
    having(wanted).map((run) => (runs.length === 1 ? { ...run, label: 'It' } : run));
  const passing = clause(having('met'), 'meets every pass mark', 'meet every pass mark');
  const none = nonePasses(runs);
  if (runs.length > 1 && having('missed').length === runs.length)
    return [none, 'Each misses at least one pass mark.'];
  const open = 'no pass mark, but the evidence is too thin to tell on at least one';
  return [
    ...(passing.length > 0 ? passing : [none]),
    ...clause(rest('missed'), 'misses at least one pass mark', 'each miss at least one pass mark'),
    ...clause(rest('cannot-tell'), `misses ${open}`, `miss ${open}`),
    ...ungraded,
  ];
}

export const isPrior = ({ runs }: PlanOutcome): boolean => runs.every(({ timing }) => timing === 'before');

/** When the marks were fixed, as against the results that they judge. */
export function timingSentence({ plan, runs }: PlanOutcome): string {
  const late = runs.filter(({ timing }) => timing === 'after');
  const fixed = `The pass marks were ${plan.number > 1 ? 'last changed' : 'fixed'} on ${dateTime(plan.fixedAt)}`;
  if (late.length > 0) {
    const whose = late.length < runs.length ? ` for ${listed(late.map(({ label }) => label))}` : '';
    const former = late.flatMap(({ label, formerly }) =>
      formerly ? `${label}: ${RESULTS[formerly.result].run.toLowerCase()} (version ${formerly.number})` : [],
    );
    const then = former.length > 0 ? ` By the marks fixed beforehand, ${former.join('; ')}.` : '';
    return `${fixed}, after results${whose} could be seen.${then}`;
  }
  if (runs.some(({ timing }) => timing === 'unknown'))
    return `${fixed}, before the verdicts were imported. Locum cannot tell when those were made.`;
  const { withResults } = plan.earlier;
  const seen = withResults > 0 ? `, though ${count(withResults, 'earlier run')} on these cases had some` : '';
  return `${fixed}, before any of these results${seen}.`;
}

/** How many cases a mark needs, against those at hand. */
export interface Need {
  mark: PassMark;
  /** With `too-few`, not even a faultless model could meet the mark. */
  fit: 'enough' | 'thin' | 'too-few' | 'review';
  text: string;
}

export const FITS: Record<Need['fit'], string> = {
  enough: 'Enough cases',
  thin: 'Few cases',
  'too-few': 'Cannot be met',
  review: 'Needs clinicians',
};
