import type { Rating, Review, Sheet } from '../../domain/review/review';
import type { Collection } from '../../storage/collection';
import {
  reviewKeys,
  reviewRaters,
  reviewRatings,
  reviewRulings,
  reviews,
  reviewSheets,
} from '../../storage/collections/reviews';
import { type Change, ordinal, ROOT } from '../../storage/store';
import { list as listSets } from '../cases/store';

export type { Entrant, Item, Key } from '../../storage/collections/reviews';
export { reviewKeys as keys, reviews };

/** One review's rows of one type. */
class Part<T> {
  constructor(
    private readonly collection: Collection<T>,
    private readonly idOf: (value: T) => string,
  ) {}

  private of({ id }: Review): Collection<T> {
    return this.collection.of(id);
  }

  get(review: Review, id: string): Promise<T | undefined> {
    return this.of(review).get(review.versionId, id);
  }

  all(review: Review): Promise<T[]> {
    return this.of(review).all(review.versionId);
  }

  put(review: Review, value: T): Change {
    return this.of(review).put(review.versionId, this.idOf(value), value);
  }

  /** Without a value, all of them. */
  remove(review: Review, value?: T): Change {
    return this.of(review).remove(review.versionId, value && this.idOf(value));
  }
}

export const ratingId = ({ item, rater }: Pick<Rating, 'item' | 'rater'>): string =>
  `${ordinal(item)}-${rater}`;

export const sheets = new Part(reviewSheets, ({ item }) => ordinal(item));
export const raters = new Part(reviewRaters, ({ id }) => id);
export const ratings = new Part(reviewRatings, ratingId);
export const rulings = new Part(reviewRulings, ({ id }) => id);

export const putReview = (review: Review): Change => reviews.put(review.versionId, review.id, review);

export const sheetAt = async (review: Review, item: number): Promise<Sheet | undefined> =>
  (await sheets.get(review, ordinal(item)))?.sheet;

/** Newest first, those that came in packs included. */
export async function allReviews(): Promise<Review[]> {
  const homes = [ROOT, ...(await listSets()).flatMap(({ versions }) => versions.map(({ id }) => id))];
  const found = await Promise.all(homes.map((home) => reviews.all(home)));
  return found.flat().sort((a, b) => b.createdAt - a.createdAt);
}

export async function getReview(id: string): Promise<Review> {
  const review = (await allReviews()).find((each) => each.id === id);
  if (!review) throw new Error('This review no longer exists.');
  return review;
}

let lastEdit: Promise<unknown> = Promise.resolve();

/** Edits read before they write, so they take turns. */
export function editing<T>(work: () => Promise<T>): Promise<T> {
  const done = lastEdit.then(work);
  lastEdit = done.catch(() => undefined);
  return done;
}
