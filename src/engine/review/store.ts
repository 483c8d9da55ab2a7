import type { Rater, Rating, Review, Ruling, Sheet, Queue } from '../../domain/review/review';
import { type Change, Collection, ordinal, ROOT } from '../../storage/store';
import { list as listSets } from '../cases/store';

/** Whose answers a review shows. */
export interface Entrant {
  label: string;
  /** The run, then those that it regraded. Any run that shares one of these holds the same answers. */
  lineage: string[];
}

/** Where a sheet came from. */
export interface Item {
  position: number;
  /** In the order shown. */
  answers: { entrant: number; repeat: number }[];
  /** Each criterion's axes. */
  axes?: string[][];
}

/** The side of a review that reviewers must not see. It never enters a pack. */
export interface Key {
  setId: string;
  queue: Queue;
  entrants: Entrant[];
  /** The positions that the sample was drawn from, in rising order. */
  frame: number[];
  /** Null where the case was purged. */
  items: (Item | null)[];
}

/** A review's rows are kept under its case-set version, so that ratings outlive any one run. */
export const reviews = new Collection<Review>('reviews');
export const keys = new Collection<Key>('review-keys');

/** One review's rows of one type. */
class Part<T> {
  constructor(
    private readonly name: string,
    private readonly idOf: (value: T) => string,
  ) {}

  private of({ id }: Review): Collection<T> {
    return new Collection(`review-${this.name}-${id}`);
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

export const sheets = new Part<{ item: number; sheet: Sheet }>('sheets', ({ item }) => ordinal(item));
export const raters = new Part<Rater>('raters', ({ id }) => id);
export const ratings = new Part<Rating>('ratings', ratingId);
export const rulings = new Part<Ruling & { id: string }>('rulings', ({ id }) => id);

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
