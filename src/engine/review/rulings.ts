import { MET } from '../../domain/review/forms';
import type { Attempt, Run } from '../../domain/run';
import { allRuns, attemptId } from '../runs/store';
import { answersIn, criteriaStudiesOf, lineageOf } from './study';

type Rulings = Attempt['rulings'];

/**
 * What clinicians have ruled on each of a run's answers, for a regrade to keep. A ruling that upheld the grader is
 * in its review alone, and one whose review was deleted in the verdicts alone.
 */
export async function rulingsOf(run: Run): Promise<(attempt: Attempt) => Rulings> {
  const answers = answersIn(await criteriaStudiesOf(run.versionId), lineageOf(run, await allRuns()));
  const given = new Map(answers.map((answer) => [attemptId(answer), answer.rulings]));
  return (attempt) => {
    const all = { ...attempt.rulings };
    for (const [criterion, { replaces, ...verdict }] of Object.entries(attempt.verdicts))
      if (verdict.reviewer && replaces) all[Number(criterion)] = verdict;
    for (const { question, choice, by, why } of given.get(attemptId(attempt)) ?? [])
      all[question] = { met: choice === MET, reason: why, reviewer: by };
    return Object.keys(all).length > 0 ? all : undefined;
  };
}
