import * as v from 'valibot';
import { type Form, FORMS } from '../../domain/review/forms';
import type { Queue, Rater, Rating, Review, Ruling, Sheet } from '../../domain/review/review';
import { Collection } from '../collection';
import { number, numbers, text, texts, turns } from './schemas';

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
export const reviews = new Collection<Review>({
  name: 'reviews',
  schema: v.object({
    ...{ id: text, versionId: text, createdAt: number, shares: v.array(numbers) },
    form: v.picklist(Object.keys(FORMS) as Form[]),
  }),
  backup: 'travels',
});

export const reviewKeys = new Collection<Key>({
  name: 'review-keys',
  schema: v.object({
    ...{ setId: text, queue: v.picklist(['random', 'priority']), frame: numbers },
    entrants: v.array(v.object({ label: text, lineage: texts })),
    items: v.array(
      v.nullable(
        v.object({ position: number, answers: v.array(v.object({ entrant: number, repeat: number })) }),
      ),
    ),
  }),
  backup: 'travels',
});

// Each review has its own of the following, by `of`.

export const reviewSheets = new Collection<{ item: number; sheet: Sheet }>({
  name: 'review-sheets',
  schema: v.object({ item: number, sheet: v.object({ conversation: turns, answers: texts }) }),
  backup: 'travels',
});

export const reviewRaters = new Collection<Rater>({
  name: 'review-raters',
  schema: v.object({ id: text, name: text, share: number }),
  backup: 'travels',
});

export const reviewRatings = new Collection<Rating>({
  name: 'review-ratings',
  schema: v.object({
    ...{ item: number, rater: text, state: v.picklist(['draft', 'rated', 'skipped']) },
    ...{ choices: v.array(v.nullable(number)), comment: text, at: number },
  }),
  backup: 'travels',
});

export const reviewRulings = new Collection<Ruling & { id: string }>({
  name: 'review-rulings',
  schema: v.object({
    id: text,
    item: number,
    question: number,
    choice: number,
    by: text,
    why: text,
    at: number,
  }),
  backup: 'travels',
});
