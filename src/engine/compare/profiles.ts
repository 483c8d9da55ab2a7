import type { Named } from '../../domain/analysis/comparison';
import type { Profile } from '../../domain/analysis/length-cost';
import { LENGTH_CONSTANTS } from '../../domain/analysis/published';
import { defaultPassRule, type PassRule, type Reliability } from '../../domain/analysis/reliability';
import type { CaseKind } from '../../domain/case';
import { scorerOf } from '../../scorers';
import { counted } from '../../stats/case-scores';
import { commonGround } from '../../stats/comparison';
import { expenseOf, lengthProfile } from '../../stats/length-cost';
import { reliabilityOf } from '../../stats/reliability';
import { get as getSet } from '../cases/store';
import { type LineUp, lineUp } from './line-up';

const MOST_UNSTEADY = 10;

/** A run that has scored few cases, or none, does not take the others' away. */
async function onSharedCases(ids: string[], wanted?: CaseKind): Promise<LineUp> {
  const { entrants, ...rest } = await lineUp(ids, wanted);
  const { shared } = commonGround(entrants.filter(({ marks }) => marks.some(({ score }) => score !== null)));
  const kept = entrants.map((each) => ({
    ...each,
    marks: each.marks.filter(({ position }) => shared.has(position)),
  }));
  return { ...rest, entrants: entrants.length > 1 ? kept : entrants };
}

export interface Reliabilities {
  kind: CaseKind;
  rule: PassRule;
  /** Only the runs with repeats. */
  runs: (Named & { reliability: Reliability })[];
}

export async function reliability(
  ids: string[],
  wanted?: CaseKind,
  given?: PassRule,
): Promise<Reliabilities> {
  const { kind, entrants } = await onSharedCases(ids, wanted);
  const rule = given ?? defaultPassRule(kind);
  if (!(rule.least >= 0 && rule.least <= 1)) throw new Error('The least score must be from 0 to 100%.');
  const runs = entrants.flatMap(({ id, label, run, marks, own }) => {
    const found = reliabilityOf(marks, run.repeats, rule);
    if (!found) return [];
    const unsteady = found.unsteady
      .slice(0, MOST_UNSTEADY)
      .map((row) => ({ ...row, position: own(row.position) }));
    return { id, label, reliability: { ...found, unsteady } };
  });
  return { kind, rule, runs };
}

export interface LengthsAndCosts {
  /** The length adjustment's constant, if the benchmark has one. */
  published?: number;
  runs: Profile[];
}

/** `constant` takes the place of a published one. */
export async function lengthAndCost(
  ids: string[],
  wanted?: CaseKind,
  constant?: number,
): Promise<LengthsAndCosts> {
  if (constant !== undefined && !(constant >= 0 && constant <= 1))
    throw new Error('The length penalty must be from 0 to 100 points.');
  const { kind, entrants } = await onSharedCases(ids, wanted);
  const { pool, headline } = scorerOf(kind);
  const sets = await Promise.all(entrants.map(({ run }) => getSet(run.setId)));
  const constants = new Set(sets.map(({ benchmark = '' }) => LENGTH_CONSTANTS[benchmark]));
  const published = constants.size === 1 ? [...constants][0] : undefined;
  const runs = entrants.flatMap(({ id, label, marks, run }) => {
    const length = lengthProfile(marks, constant ?? published);
    if (!length) return [];
    const raw = headline ? pool!(counted(marks).flat(), run.seed).score! : length.raw;
    return { id, label, length: { ...length, raw }, ...expenseOf(marks) };
  });
  return { published, runs };
}
