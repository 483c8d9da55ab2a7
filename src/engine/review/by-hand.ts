import type { Case } from '../../domain/case';
import { gradersOwn } from '../../domain/review/check';
import { MET, UNSURE } from '../../domain/review/forms';
import type { Rating } from '../../domain/review/review';
import type { Attempt, Run, Verdict } from '../../domain/run';
import { grouped } from '../../stats/grouped';
import { write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { saveAttempts } from '../runs/marks';
import { allRuns, attemptId, attempts } from '../runs/store';
import { ratings } from './store';
import { answersIn, type Reviewed, rulingOn, scoresByHand, studiesOf, type Study } from './study';

/** Reviewers who differ leave no verdict, so the case is unscored until it is adjudicated. */
function agreedVerdict({ opinions }: Reviewed, criterion: number): Verdict | undefined {
  const sure = opinions.filter(({ choices }) => choices[criterion] !== UNSURE);
  const choice = sure[0]?.choices[criterion];
  if (sure.length === 0 || sure.some(({ choices }) => choices[criterion] !== choice)) return undefined;
  return { met: choice === MET, reason: 'Rated blind.', reviewer: sure.map(({ name }) => name).join(', ') };
}

async function scored(run: Run, answer: Reviewed): Promise<[Case, Attempt][]> {
  const attempt = await attempts.get(run.id, attemptId(answer));
  if (!attempt?.answer || Object.values(attempt.verdicts).some(gradersOwn)) return [];
  for (const criterion of answer.axes!.keys()) {
    if (rulingOn(answer, criterion)) continue;
    const verdict = agreedVerdict(answer, criterion);
    if (verdict) attempt.verdicts[criterion] = verdict;
    else delete attempt.verdicts[criterion];
  }
  return [[await caseAt(run.versionId, answer.position), attempt]];
}

function withRatings(study: Study, changed: Rating[]): Study {
  const updated = new Map(study.ratings);
  for (const [item, fresh] of grouped(changed, (rating) => rating.item)) {
    const kept = (updated.get(item) ?? []).filter(({ rater }) => !fresh.some((each) => each.rater === rater));
    updated.set(item, [...kept, ...fresh]);
  }
  return { ...study, ratings: updated };
}

/**
 * Stores ratings, and with them the verdicts that they give to runs with no grader. The ratings go last, so that
 * work cut short is done again with the next try.
 */
export async function saveRatings(source: Pick<Study, 'review' | 'key'>, changed: Rating[]): Promise<void> {
  const { review, key } = source;
  const puts = changed.map((rating) => ratings.put(review, rating));
  const positions = new Set(changed.map(({ item }) => key.items[item]!.position));
  const runs = (await allRuns()).filter((run) => scoresByHand(source, run));
  const stored = runs.length > 0 ? await studiesOf(review.versionId, positions) : [];
  const studies = stored.map((study) =>
    study.review.id === review.id ? withRatings(study, changed) : study,
  );
  for (const run of runs) {
    const scoring = studies.filter((study) => scoresByHand(study, run));
    const answers = answersIn(scoring, [run.id]);
    const fresh = await Promise.all(answers.map((answer) => scored(run, answer)));
    await saveAttempts(run, fresh.flat(), run === runs.at(-1) ? puts : []);
  }
  if (runs.length === 0) await write(puts);
}
