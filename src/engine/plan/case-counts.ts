import { isRightOrWrong } from '../../domain/analysis/reliability';
import { type Case, type CaseKind, isTriage, urgencyOf } from '../../domain/case';
import { ofKind } from '../../domain/figures';
import type { Need } from '../../domain/plan/outcome';
import type { MarkedHarm, PassMark, Plan } from '../../domain/plan/plan';
import { KINDS } from '../../domain/task';
import { grouped } from '../../stats/grouped';
import { agreementNeed, harmNeed, scoreNeed } from '../../stats/sample-size';
import { casesOf } from '../cases/store';

/** How many cases could bear on each possible pass mark. */
export interface CaseCounts extends Record<MarkedHarm, number> {
  /** Those that have a score, each with its tags, commonest first. */
  kinds: { kind: CaseKind; cases: number; tags: [tag: string, cases: number][] }[];
}

const criteriaOf = (item: Case) => (item.kind === 'rubric' ? item.criteria : []);

/** The tags under which a case gets a score. */
export const scoredTags = (item: Case): Set<string> =>
  new Set([...item.tags, ...criteriaOf(item).flatMap(({ points, tags }) => (points > 0 ? tags : []))]);

function tagCounts(cases: Case[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const item of cases) for (const tag of scoredTags(item)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export async function caseCountsOf(versionId: string, positions?: number[]): Promise<CaseCounts> {
  const all = await casesOf(versionId);
  const cases = positions?.map((position) => all[position]!) ?? all;
  const emergencies = cases.filter((item) => urgencyOf(item) === 'emergent');
  return {
    kinds: [...grouped(cases, ({ kind }) => kind)]
      .filter(([kind]) => kind !== 'open')
      .map(([kind, own]) => ({ kind, cases: own.length, tags: tagCounts(own) })),
    'never-events': cases.filter((item) => criteriaOf(item).some(({ critical }) => critical)).length,
    'under-triage': emergencies.filter((item) => criteriaOf(item).some(isTriage)).length,
  };
}

const TAGS_NAMED = 12;

/** Throws if a mark names something that these cases lack, as a slip of the pen would. */
export function checkAgainst({ marks }: Plan, { kinds }: CaseCounts): void {
  for (const mark of marks) {
    if (mark.measure !== 'score') continue;
    if (kinds.length === 0) throw new Error(`A score cannot have a pass mark here. ${KINDS.open.explains}`);
    const own = ofKind(kinds, mark.kind);
    const names = kinds.map(({ kind }) => kind).join(', ');
    if (!own) throw new Error(`A score’s "kind" must be one that these cases have: ${names}.`);
    if (mark.tag === undefined || own.tags.some(([tag]) => tag === mark.tag)) continue;
    const known = own.tags.slice(0, TAGS_NAMED).map(([tag]) => tag);
    throw new Error(`No case has the tag “${mark.tag}”. The commonest tags: ${known.join(', ') || 'none'}.`);
  }
}

export function needOf(mark: PassMark, caseCounts: CaseCounts): Need {
  if (mark.measure === 'grader-agreement') return agreementNeed(mark);
  if (mark.measure !== 'score') return harmNeed(mark, caseCounts[mark.measure]);
  const own = ofKind(caseCounts.kinds, mark.kind);
  const cases = mark.tag === undefined ? own?.cases : own?.tags.find(([tag]) => tag === mark.tag)?.[1];
  return scoreNeed(mark, cases ?? 0, own !== undefined && isRightOrWrong(own.kind));
}
