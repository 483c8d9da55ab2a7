import type { CaseSet } from '../../domain/case';
import type { Tally } from '../../domain/review/check';
import type { RaterAgreement, ReviewFindings } from '../../domain/review/findings';
import { questionsOf, repliesIn } from '../../domain/review/forms';
import type { Queue, Rater, Review } from '../../domain/review/review';
import { grouped } from '../../stats/grouped';
import { get as getSet } from '../cases/store';
import { allRuns, attemptId } from '../runs/store';
import { marksById } from './check';
import { raterAgreement, reviewFindingsOf } from './findings';
import { allReviews, getReview, keys, raters, ratings, sheetAt } from './store';
import { isRandom, itemsOf, runsOf, studyOf, sureChoices, tallyOf } from './study';

export interface Overview extends Pick<Review, 'id' | 'createdAt' | 'form' | 'passphrase'> {
  /** Each share's size. A pack holds only its own. */
  shares: number[];
  raters: (Rater & { rated: number; skipped: number })[];
  /** Absent for a review that came in a pack. */
  origin?: { set: CaseSet; queue: Queue; runIds: string[]; models: number };
}

async function overviewOf(review: Review): Promise<Overview> {
  const { id, createdAt, form, passphrase, shares, versionId } = review;
  const key = await keys.get(versionId, id);
  const all = await allRuns();
  const given = grouped(await ratings.all(review), ({ rater, state }) => `${rater} ${state}`);
  const counted = (rater: Rater, state: string): number => given.get(`${rater.id} ${state}`)?.length ?? 0;
  return {
    ...{ id, createdAt, form, passphrase },
    shares: shares.map(({ length }) => length),
    raters: (await raters.all(review))
      .map((rater) => ({ ...rater, rated: counted(rater, 'rated'), skipped: counted(rater, 'skipped') }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    origin: key && {
      set: await getSet(key.setId),
      queue: key.queue,
      runIds: key.entrants.flatMap((entrant) => runsOf(entrant, all).map((run) => run.id)),
      models: key.entrants.length,
    },
  };
}

export const overview = async (id: string): Promise<Overview> => overviewOf(await getReview(id));

export const list = async (): Promise<Overview[]> => Promise.all((await allReviews()).map(overviewOf));

export interface Results {
  tally: Tally;
  /** Those that still exist. */
  runs: { id: string; label: string }[];
  /** Of a random sample: one or the other, by its form. */
  criteria?: RaterAgreement[];
  findings?: ReviewFindings;
}

export async function results(id: string): Promise<Results> {
  const study = await studyOf(await getReview(id));
  const all = await allRuns();
  const items = itemsOf(study);
  const runs = study.key.entrants.flatMap((entrant) =>
    runsOf(entrant, all)
      .slice(0, 1)
      .map((run) => ({ id: run.id, label: entrant.label })),
  );
  const plain = { tally: tallyOf(items), runs };
  if (!isRandom(study)) return plain;
  if (study.review.form !== 'criteria') return { ...plain, findings: reviewFindingsOf(study, all) };
  const cases = [...grouped(items, ({ position }) => position).values()].map((own) =>
    own.flatMap(({ axes, opinions }) => axes!.map((_, n) => sureChoices(opinions, n))),
  );
  return {
    ...plain,
    criteria: [raterAgreement(cases, { text: 'All criteria', options: ['Met', 'Not met'] })].flat(),
  };
}

export interface RatedRow {
  item: number;
  /** The answers in the order shown. */
  answers: { label: string; runId?: string; repeat: number }[];
  position: number;
  caseId?: string;
  said: { name: string; replies: string[]; comment: string }[];
}

/** Every answer that was rated or skipped, with what was said against it and any comments. */
export async function rated(
  id: string,
  offset: number,
  limit: number,
): Promise<{ rows: RatedRow[]; total: number }> {
  const study = await studyOf(await getReview(id));
  const { review, key } = study;
  const all = await allRuns();
  const runs = key.entrants.map((entrant) => runsOf(entrant, all)[0]);
  const marks = await Promise.all(runs.map((run) => run && marksById(run)));
  const given = (item: number) => (study.ratings.get(item) ?? []).filter(({ state }) => state !== 'draft');
  const items = itemsOf(study).filter(({ number }) => given(number).length > 0);
  const rows = items.slice(offset, offset + limit).map(async (item): Promise<RatedRow> => {
    const { number, position } = item;
    const questions = questionsOf(review.form, (await sheetAt(review, number))!.criteria);
    const answers = item.answers.map(({ entrant, repeat }) => ({
      label: key.entrants[entrant]!.label,
      runId: runs[entrant]?.id,
      repeat,
    }));
    const said = given(number).map(({ rater, state, choices, comment }) => ({
      name: study.raters.find((each) => each.id === rater)!.name,
      replies:
        state === 'skipped'
          ? ['Skipped']
          : repliesIn(
              questions,
              choices,
              answers.map(({ label }) => label),
            ),
      comment,
    }));
    return {
      item: number,
      position,
      answers,
      said,
      caseId: marks[item.answers[0]!.entrant]?.get(attemptId(item))?.caseId,
    };
  });
  return { rows: await Promise.all(rows), total: items.length };
}
