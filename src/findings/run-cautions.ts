import { failedCheck } from '../domain/analysis/grader-doubts';
import { isGraded } from '../domain/analysis/like-for-like';
import type { Caution, CautionCode } from '../domain/caution';
import type { Figures, KindFigures } from '../domain/figures';
import { mixesModels } from '../domain/model-change';
import type { Run, RunHeader } from '../domain/run';
import { selfGrading } from './family';

/** A caution, before it is said whom it holds for; or nothing. */
export type Raised =
  { [Code in CautionCode]: Omit<Caution<Code>, 'runIds'> }[CautionCode] | false | undefined;

export const holdingFor = (runIds: string[], raised: Raised[]): Caution[] =>
  raised.filter((each) => !!each).map((each) => ({ ...each, runIds }));

/** Reasons to distrust a run's graders that need no clinician to find, the gravest first. */
export function graderDoubts(run: Omit<Run, 'positions'>): Caution[] {
  const self = selfGrading(run);
  return holdingFor(
    [run.id],
    [
      ...run.graders.filter(failedCheck).map(({ label: grader, check }): Raised => {
        return { code: 'grader-failed', tone: 'danger', grader, right: check!.right, of: check!.of };
      }),
      self && { code: 'self-graded', tone: 'warning', label: run.label, ...self },
    ],
  );
}

/** From this share of unreadable replies on, the score is partly a test of following the format. */
const MANY_UNREAD = 0.1;

const aboutScore = ({ shift, unclipped, unread }: KindFigures, label: string): Raised[] => [
  unread &&
    unread.replies / unread.of >= MANY_UNREAD && { code: 'unreadable', tone: 'warning', label, ...unread },
  unclipped && { code: 'below-zero', tone: 'warning', unclipped },
  shift && { code: 'quick-grading', tone: 'info', shift },
];

function aboutGaps(
  { label, state, cause }: RunHeader,
  { kinds, forSafety, failed, reasons }: Figures,
): Raised[] {
  // A question with no key is for review, and lacks nothing unless its call failed.
  const owed = kinds.filter(({ kind }) => kind !== 'open' || failed > 0);
  const later = forSafety?.unscored ?? 0;
  const cases = owed.reduce((total, own) => total + own.cases - own.scored, later);
  return [
    (state === 'running' || state === 'paused') && { code: 'unfinished', tone: 'warning', label, cause },
    cases > 0 &&
      (state !== 'running' || failed > 0) && {
        code: 'unscored',
        tone: 'warning',
        cases,
        forSafety: later,
        reasons,
      },
  ];
}

function aboutAnswers(run: RunHeader, { refused, cutOff, empty, withReasoning }: Figures): Raised[] {
  const [askedAgain, hasVerdicts] = [Boolean(run.candidate && !run.batch), Boolean(run.importedGrader)];
  return [
    refused > 0 && { code: 'refused', tone: 'info', answers: refused },
    cutOff > 0 && { code: 'cut-off', tone: 'info', answers: cutOff },
    empty > 0 && { code: 'empty', tone: 'info', answers: empty, askedAgain },
    withReasoning > 0 &&
      !run.candidate && {
        code: 'reasoning-left-out',
        tone: hasVerdicts ? 'warning' : 'info',
        answers: withReasoning,
        hasVerdicts,
      },
  ];
}

function aboutConduct({ changes = [], stopped, versionsSeen, graders, notes = [] }: RunHeader): Raised[] {
  const versionChange = (role: 'candidate' | 'grader', models: number): Raised =>
    versionsSeen[role].length > Math.max(1, models) && {
      code: 'version-changed',
      tone: 'warning',
      role,
      versions: versionsSeen[role],
    };
  return [
    ...changes.map((change): Raised => ({
      code: 'model-changed',
      tone: mixesModels(change) ? 'warning' : 'info',
      change,
    })),
    stopped && { code: 'stopped-early', tone: 'info', ...stopped },
    versionChange('candidate', 1),
    versionChange('grader', graders.length),
    ...notes.map((note): Raised => ({ code: 'run-note', tone: 'warning', note })),
  ];
}

/** What a reader must know of one run that shows without its reviews, its plan or its rivals. */
export const runCautions = (run: RunHeader, figures: Figures): Caution[] => [
  ...(figures.kinds.some(({ kind }) => isGraded(kind)) ? graderDoubts(run) : []),
  ...holdingFor(
    [run.id],
    [
      ...aboutGaps(run, figures),
      ...figures.kinds.flatMap((own) => aboutScore(own, run.label)),
      ...aboutAnswers(run, figures),
      ...aboutConduct(run),
    ],
  ),
];
