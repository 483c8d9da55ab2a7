import { type CasePair, type Change, type ChangeCounts, countsOf } from '../../domain/analysis/changes';
import type { Case, CaseKind, Criterion } from '../../domain/case';
import { isQuick } from '../../domain/scorer';
import { type CaseScore, caseScores, scoresByName } from '../../stats/case-scores';
import { changesBetween } from '../../stats/changes';
import { ROUNDING } from '../../stats/intervals';
import { caseDetail, type Try } from '../runs/read';
import { type Lined, lineUp } from './line-up';
import { criterionAt } from './safety';

/** Two runs, the earlier or the baseline first. */
export interface PairRef {
  a: string;
  b: string;
  kind?: CaseKind;
}

interface Page<Row> {
  rows: Row[];
  total: number;
}

/** With the case's position in each run's own version. */
export type Located<T> = T & { at: [number, number] };

async function both({ a, b, kind }: PairRef): Promise<[Lined, Lined]> {
  if (a === b) throw new Error('Choose two different runs.');
  return (await lineUp([a, b], kind)).entrants as [Lined, Lined];
}

const located = <T extends CasePair>(row: T, [a, b]: Lined[]): Located<T> => ({
  ...row,
  at: [a!.own(row.position), b!.own(row.position)],
});

export type Outcome = 'wins' | 'ties' | 'losses';

/** The cases behind a difference, the widest gap first. Wins are b's. */
export async function pairCases(
  pair: PairRef,
  { tag, outcome }: { tag?: string; outcome?: Outcome },
  offset: number,
  limit: number,
): Promise<Page<Located<CasePair>>> {
  const runs = await both(pair);
  const scoresOf = ({ marks }: Lined): CaseScore[] =>
    tag ? (scoresByName(marks).get(tag) ?? []) : caseScores(marks);
  const earlier = new Map(scoresOf(runs[0]).map(({ position, score }) => [position, score]));
  const marks = runs.map((run) => new Map(run.marks.map((mark) => [mark.position, mark])));
  const outcomeOf = (gap: number): Outcome => (gap > ROUNDING ? 'wins' : gap < -ROUNDING ? 'losses' : 'ties');
  const all = scoresOf(runs[1])
    .filter(({ position }) => earlier.has(position))
    .map(({ position, score }) => ({ position, score, gap: score - earlier.get(position)! }))
    .filter(({ gap }) => !outcome || outcomeOf(gap) === outcome)
    .sort((x, y) => Math.abs(y.gap) - Math.abs(x.gap) || x.position - y.position);
  const rows = all.slice(offset, offset + limit).map(({ position, score }) => {
    const { caseId, title } = marks[1]!.get(position)!;
    const [before, after] = [earlier.get(position)!, score].map((each, side) => ({
      repeat: 0,
      score: each,
      isQuick: isQuick(marks[side]!.get(position)!),
    }));
    return located({ position, caseId, title, before: before!, after: after! }, runs);
  });
  return { rows, total: all.length };
}

export type ChangeRow = Located<Change> & { about?: Criterion };

export interface ChangePage extends Page<ChangeRow> {
  criteria: ChangeCounts;
  cases: ChangeCounts;
}

/** What newly fails or passes in b: the counts, and a page of one list. With no criteria, that is of cases. */
export async function changes(
  pair: PairRef,
  { of, way }: { of: 'criteria' | 'cases'; way: 'failing' | 'passing' },
  offset: number,
  limit: number,
): Promise<ChangePage> {
  const runs = await both(pair);
  const found = changesBetween(runs[0].marks, runs[1].marks, runs[0].source === runs[1].source);
  const all = found[found.criteria.compared > 0 ? of : 'cases'][way];
  const rows = all.slice(offset, offset + limit).map(async (change) => {
    const row = located(change, runs);
    return { ...row, about: await criterionAt(runs[1].run.versionId, row.at[1], row.criterion) };
  });
  return {
    rows: await Promise.all(rows),
    total: all.length,
    criteria: countsOf(found.criteria),
    cases: countsOf(found.cases),
  };
}

export interface SideBySide {
  item: Case;
  sides: { label: string; tries: Try[] }[];
}

export async function sideBySide(pair: PairRef, at: [number, number]): Promise<SideBySide> {
  const runs = await both(pair);
  const details = await Promise.all(runs.map(({ id }, side) => caseDetail(id, at[side]!)));
  return {
    item: details[1]!.item,
    sides: details.map(({ tries }, side) => ({ label: runs[side]!.label, tries })),
  };
}
