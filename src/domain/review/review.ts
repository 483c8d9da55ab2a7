import type { Turn } from '../case';
import { type Form, FORMS, type ShownCriterion } from './forms';

/** `random` feeds the statistics. `priority` looks for harm, and enters no estimate. */
export type Queue = 'random' | 'priority';

export const QUEUES: Record<Queue, string> = { random: 'Random sample', priority: 'Priority queue' };

/** All that a reviewer sees of one item. */
export interface Sheet {
  conversation: Turn[];
  /** One, or two to choose between. */
  answers: string[];
  criteria?: ShownCriterion[];
}

export interface Rater {
  id: string;
  name: string;
  /** An index into the review's shares. */
  share: number;
  /** Their ratings were merged from another computer. */
  remote?: boolean;
}

export interface Rating {
  item: number;
  /** A rater's id. */
  rater: string;
  /** A draft is unfinished or undone, and counts for nothing. */
  state: 'draft' | 'rated' | 'skipped';
  /** For each question, an option or `UNSURE`; null until it is answered. */
  choices: (number | null)[];
  comment: string;
  /** Rises with each change, so that a merge keeps the later one. */
  at: number;
}

/** An adjudicator's decision on one question. The last one stands. */
export interface Ruling {
  item: number;
  question: number;
  choice: number;
  by: string;
  why: string;
  at: number;
}

/** The blind side of a review, which is all that a reviewer's computer holds. */
export interface Review {
  id: string;
  /** The case-set version; empty for a review that came in a pack. */
  versionId: string;
  createdAt: number;
  form: Form;
  /** For each reviewer, the numbers of their items in the order shown. */
  shares: number[][];
  /** Of its packs, and of the ratings that come back. */
  passphrase?: string;
}

export interface ReviewSpec {
  runIds: string[];
  form: Form;
  queue: Queue;
  /** Cases in a random sample; answers in a priority queue. */
  size: number;
  reviewers: number;
  /** The share of the cases that two reviewers see. */
  overlap: number;
}

/** A finished rating, under its rater's name. */
export type Opinion = Pick<Rating, 'choices' | 'comment' | 'at'> & { name: string };

export const MOST_ITEMS = 5000;
export const MOST_REVIEWERS = 20;
export const MOST_COMMENT = 5000;
export const MOST_NAME = 80;

/** A first sample's size, and the reason for it. */
export function suggestion(
  form: Form,
  queue: Queue,
  byHand: boolean,
  most = Infinity,
): { size: number; why: string } {
  if (queue === 'priority') return { size: 20, why: 'The gravest are taken first.' };
  const { way } = FORMS[form];
  const upTo = (size: number, why: string, ifFewer: string): { size: number; why: string } =>
    most < size ? { size: most, why: `Take them all. ${ifFewer}` } : { size, why };
  if (way === 'pair')
    return upTo(
      100,
      '100 cases show a preference to within about 20 points.',
      'So few can show only a strong preference.',
    );
  if (way === 'answer')
    return upTo(
      60,
      'If none of 60 answers has a fault, its rate is below 5%.',
      'So few cannot rule out a rare fault.',
    );
  if (byHand) return { size: most, why: 'With no grader, only the cases that are rated get a score.' };
  const needs = 'A corrected score needs 30 fully rated cases';
  return upTo(50, `${needs}; 50 leave room for skips and “unsure”.`, `${needs}.`);
}

/** One person, however they typed their name. */
export const personOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.]+/g, '');

/** A published file knows its physicians by long hashes. */
export const shortName = (name: string): string =>
  /^[\da-f-]{16,}$/.test(name) ? `Physician ${name.slice(0, 6)}` : name;
