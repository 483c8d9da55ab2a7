import type { Model } from '../model';
import type { Run } from '../run';
import { selfGrading } from './family';

export const failedCheck = ({ check }: Model): boolean => check !== undefined && check.right < check.of;

export const failedCheckSentence = ({ label, check }: Model): string =>
  `The grader ${label} failed its check, with ${check!.right} of ${check!.of} plain items right. Its verdicts cannot be trusted.`;

export const failedChecks = ({ graders }: Pick<Run, 'graders'>): string[] =>
  graders.filter(failedCheck).map(failedCheckSentence);

/** Reasons to distrust a run's graders that need no clinician to find, the gravest first. */
export const graderDoubts = (run: Omit<Run, 'positions'>): string[] =>
  [...failedChecks(run), selfGrading(run)].filter((doubt) => doubt !== undefined);
