import type { Case } from '../../domain/case';
import { type Attempt, blankAttempt, type Run } from '../../domain/run';
import { caseAt } from '../cases/store';
import { isAllThought, STILL_THINKING } from './answer';
import { plus } from './calls';
import { marksOf, saveAttempts } from './marks';
import { attemptId, attempts } from './store';

/** Withdraws the cut-off replies that were taken for answers before the run showed that it opens in a thought. */
export async function withdrawThoughts(run: Run): Promise<void> {
  if (!run.opensInThought || run.regradeOf) return;
  const withdrawn: [Case, Attempt][] = [];
  for (const mark of await marksOf(run)) {
    if (!isAllThought(mark, run) || mark.reviewed) continue;
    const { answer, lostUsage, graderUsage } = (await attempts.get(run.id, attemptId(mark)))!;
    const attempt = {
      ...blankAttempt(mark.position, mark.repeat),
      gaps: { answer: { reason: STILL_THINKING } },
      lostUsage: plus(lostUsage, answer!.usage),
      graderUsage,
    };
    withdrawn.push([await caseAt(run.versionId, mark.position), attempt]);
  }
  if (withdrawn.length > 0) await saveAttempts(run, withdrawn);
}
