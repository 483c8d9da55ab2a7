import { type Form, questionsOf, UNSURE } from '../../domain/review/forms';
import {
  MOST_COMMENT,
  MOST_NAME,
  personOf,
  type Rating,
  type Review,
  type Sheet,
} from '../../domain/review/review';
import { write } from '../../storage/store';
import { requireProtection } from '../workspace/state';
import { saveRatings } from './by-hand';
import { editing, getReview, keys, raters, ratingId, ratings, sheetAt } from './store';

/** A name is personal data, so it needs a protected workspace. Without one, a stand-in is used. */
export function signature(typed: string, standIn: string): string {
  const name = typed.trim();
  if (!name) return standIn;
  if (name.length > MOST_NAME) throw new Error(`Keep the name within ${MOST_NAME} characters.`);
  requireProtection();
  return name;
}

/** Seats a reviewer at a share, and returns their id. */
export const join = (id: string, share: number, typed: string): Promise<string> =>
  editing(async () => {
    const review = await getReview(id);
    const present = await raters.all(review);
    if (!review.shares[share]?.length) throw new Error('This share has nothing to rate.');
    // Two computers would both come up with the same stand-in.
    if (!review.versionId && !typed.trim()) throw new Error('Give your name or initials.');
    const name = signature(typed, `Reviewer ${present.length + 1}`);
    const same = present.find(
      (each) => !each.remote && each.share === share && personOf(each.name) === personOf(name),
    );
    if (same) return same.id;
    const rater = { id: crypto.randomUUID(), name, share };
    await write([raters.put(review, rater)]);
    return rater.id;
  });

/** All that the rating screen is told, besides its sheets: nothing of models, verdicts, queues or other reviewers. */
export interface Assignment {
  form: Form;
  name: string;
  fromPack: boolean;
  items: { item: number; state?: Rating['state'] }[];
}

export async function assignment(id: string, raterId: string): Promise<Assignment> {
  const review = await getReview(id);
  const rater = await raters.get(review, raterId);
  if (!rater || rater.remote) throw new Error('This reviewer does not rate on this computer.');
  const own = (await ratings.all(review)).filter((rating) => rating.rater === raterId);
  const states = new Map(own.map(({ item, state }) => [item, state]));
  const items = review.shares[rater.share]!.map((item) => ({ item, state: states.get(item) }));
  return { form: review.form, name: rater.name, fromPack: !review.versionId, items };
}

async function sheetOrFail(review: Review, item: number): Promise<Sheet> {
  const found = await sheetAt(review, item);
  if (!found) throw new Error('This case has been removed from the review. Reload the page.');
  return found;
}

/** A sheet, with what this reviewer has said of it. */
export async function sheet(
  id: string,
  rater: string,
  item: number,
): Promise<{ sheet: Sheet; rating?: Rating }> {
  const review = await getReview(id);
  return {
    sheet: await sheetOrFail(review, item),
    rating: await ratings.get(review, ratingId({ item, rater })),
  };
}

export function fits(
  { state, choices, comment }: Omit<Rating, 'at'>,
  form: Form,
  { criteria }: Sheet,
): boolean {
  const questions = questionsOf(form, criteria);
  const isOffered = (choice: number | null, n: number): boolean =>
    choice === null ? state !== 'rated' : choice === UNSURE || questions[n]!.options[choice] !== undefined;
  return choices.length === questions.length && choices.every(isOffered) && comment.length <= MOST_COMMENT;
}

/** Resolves once the rating is on disk. */
export const rate = (id: string, given: Omit<Rating, 'at'>): Promise<void> =>
  editing(async () => {
    const review = await getReview(id);
    if (
      !(await raters.get(review, given.rater)) ||
      !fits(given, review.form, await sheetOrFail(review, given.item))
    )
      throw new Error('This rating does not fit the form.');
    const earlier = await ratings.get(review, ratingId(given));
    const rating = { ...given, at: Math.max(Date.now(), (earlier?.at ?? 0) + 1) };
    const counts = rating.state === 'rated' || earlier?.state === 'rated';
    const key = counts && (await keys.get(review.versionId, id));
    await (key ? saveRatings({ review, key }, [rating]) : write([ratings.put(review, rating)]));
  });
