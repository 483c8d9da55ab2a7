import { boundText } from '../domain/analysis/safety';
import type { Doubt, Evidence, Judged, JudgedRun, Need, PlanOutcome, Result } from '../domain/plan/outcome';
import { count, dateTime, listed } from '../domain/words';
import { CHECK_TITLES, decimalFigure, percentFigure } from './grader-check';
import { harmCount } from './safety';

export const RESULTS: Record<Result, { mark: string; run: string; sign: string }> = {
  met: { mark: 'Met', run: 'Passes', sign: '✓' },
  missed: { mark: 'Missed', run: 'Does not pass', sign: '✗' },
  'cannot-tell': { mark: 'Cannot tell', run: 'Not shown to pass', sign: '?' },
};

export const HOW_JUDGED =
  'A score or rate is met only if its whole 95% interval clears the mark, and missed only if all of it falls short. A count is judged as seen. If unscored cases could reverse a result, it is “cannot tell”.';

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
  const open = 'no pass mark, but the evidence leaves at least one open';
  return [
    ...(passing.length > 0 ? passing : [none]),
    ...clause(rest('missed'), 'misses at least one pass mark', 'each miss at least one pass mark'),
    ...clause(rest('cannot-tell'), `misses ${open}`, `miss ${open}`),
    ...ungraded,
  ];
}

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

export const FITS: Record<Need['fit'], string> = {
  enough: 'Enough cases',
  thin: 'Few cases',
  'too-few': 'Cannot be met',
  review: 'Needs clinicians',
};

export function evidenceText(evidence: Evidence): string {
  switch (evidence.of) {
    case 'no-score':
      return 'No such case was scored';
    case 'no-agreement':
      return ['checked', 'test'].includes(evidence.status)
        ? 'Agreement could not be measured'
        : CHECK_TITLES[evidence.status];
    case 'agreement':
      return decimalFigure(evidence.estimate);
    case 'harm': {
      const { cases, failed, unknown, upper } = evidence.harm;
      const isBounded = upper !== null && failed + unknown < cases;
      return harmCount(evidence.harm) + (isBounded ? `; true rate up to ${boundText(upper)}` : '');
    }
    default: {
      const { of, estimate } = evidence;
      return `${percentFigure(estimate)} on ${count(estimate.n, 'case')}${of === 'score' ? '' : ', clinician-corrected'}`;
    }
  }
}

/** To follow the evidence. */
export function doubtText(doubt?: Doubt): string {
  switch (doubt?.code) {
    case undefined:
      return '';
    case 'grader-failed':
      return '; but the grader failed its check';
    case 'unscored':
      return `; ${count(doubt.cases, 'unscored case')} could reverse this`;
    case 'disputed':
      return `; but clinicians dispute ${count(doubt.cases, 'case')}, not yet settled`;
    case 'severe-harm':
      return `; but clinicians found severe harm in ${count(doubt.cases, 'other case')}`;
  }
}

/** The figure that a mark was judged on, and any reason why it settles nothing. */
export const foundText = ({ evidence, doubt }: Judged): string => evidenceText(evidence) + doubtText(doubt);
