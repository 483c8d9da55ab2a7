import {
  countsOnly,
  type HarmCounts,
  type HarmKind,
  type Lapse,
  type Safety,
  type TryRef,
} from '../../domain/analysis/safety';
import type { Criterion } from '../../domain/case';
import { safetyOf } from '../../stats/safety';
import { caseAt } from '../cases/store';
import { marksOf, remembered } from '../runs/marks';
import { getRun } from '../runs/store';

export interface RunSafety {
  harms: HarmCounts;
  penalties: number;
  worst: number;
}

export type SafetyList = HarmKind | 'penalties' | 'worst';

export interface SafetyRow extends TryRef {
  criterion?: Criterion;
  /** The criterion has no verdict. */
  unknown?: boolean;
  neverEvent?: boolean;
}

export async function safety(id: string): Promise<RunSafety> {
  const run = await getRun(id);
  return remembered(run, 'safety', async () => {
    const found = safetyOf(await marksOf(run));
    return { harms: countsOnly(found), penalties: found.penalties.length, worst: found.worst.length };
  });
}

function listIn(found: Safety, list: SafetyList): (TryRef & Partial<Lapse>)[] {
  if (list === 'penalties' || list === 'worst') return found[list];
  const { failures, ungraded } = found[list];
  return [...failures, ...ungraded.map((lapse) => ({ ...lapse, unknown: true }))];
}

/** A page of the answers behind a safety figure, the gravest first. */
export async function safetyRows(
  id: string,
  list: SafetyList,
  offset: number,
  limit: number,
): Promise<{ rows: SafetyRow[]; total: number }> {
  const run = await getRun(id);
  const all = listIn(safetyOf(await marksOf(run)), list);
  const rows = all.slice(offset, offset + limit).map(async (row) => ({
    ...row,
    criterion: await criterionAt(run.versionId, row.position, row.criterion),
  }));
  return { rows: await Promise.all(rows), total: all.length };
}

export async function criterionAt(
  versionId: string,
  position: number,
  index?: number,
): Promise<Criterion | undefined> {
  if (index === undefined) return undefined;
  const item = await caseAt(versionId, position);
  return item.kind === 'rubric' ? item.criteria[index] : undefined;
}
