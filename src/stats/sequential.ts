import type { PairedTest } from '../domain/analysis/comparison';
import { auditShift, type CaseScore, differences } from './case-scores';
import { testShared } from './comparison';
import { ALPHA } from './intervals';

const FIRST_LOOK = 30;
const GROWTH = 1.5;

/** After how many cases a comparison is looked at. The looks are fixed in advance, and the last is the whole run. */
export function looks(total: number): number[] {
  const sizes: number[] = [];
  for (let n = FIRST_LOOK; n < total; n = Math.ceil(n * GROWTH)) sizes.push(n);
  return [...sizes, total];
}

/** The 5% chance of error is shared equally among all the looks and all the pairs of models. */
export const chancesOf = (total: number, models: number): number =>
  (looks(total).length * models * (models - 1)) / 2;

/** The comparison's own test, whose interval holds wherever the run stops. */
export const testAtLook = (a: CaseScore[], b: CaseScore[], chances: number): PairedTest | undefined =>
  testShared(a, b, auditShift(differences(a, b)), chances)[0];

export const isClear = (test: PairedTest | undefined): boolean => test !== undefined && test.p < ALPHA;
