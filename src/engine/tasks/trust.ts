import { mean } from 'simple-statistics';
import * as findings from '../findings';
import type { Standing } from '../../domain/analysis/comparison';
import { type CaseKind, type CaseSet, titleOf } from '../../domain/case';
import { type Caution, cautionsOn } from '../../domain/caution';
import type { KindFindings } from '../../domain/findings';
import { type CaseLines, pageOf } from '../../presentation/task-results';
import { caseScores } from '../../stats/case-scores';
import { commonGround } from '../../stats/comparison';
import { addCaseSet } from '../cases/add';
import { casesOf, get as getSet } from '../cases/store';
import { lineUp } from '../compare/line-up';
import { allRuns } from '../runs/store';
import { latestRuns } from './latest';
import { type ProbeResult, probeResults } from './probes';

/** A best score of this much leaves too little room to show a better model. */
const CEILING = 0.9;

/** Likeness has no right or wrong, and an open question no score. */
const UNJUDGED: CaseKind[] = ['overlap', 'open'];

const GROUPS = {
  allRight: (scores: number[]) => scores.every((score) => score >= 1),
  allWrong: (scores: number[]) => scores.every((score) => score <= 0),
  hard: (scores: number[]) => mean(scores) <= 0.5,
};

export type Group = keyof typeof GROUPS;

/** Each model's newest run on the version that was run last, and the ranked ones' scores on their shared cases. */
async function gridOf(setId: string) {
  const set = await getSet(setId);
  const last = (await allRuns()).find((run) => run.setId === setId);
  const version = set.versions.find(({ id }) => id === last?.versionId) ?? set.versions.at(-1)!;
  const kinds = (Object.keys(version.kinds) as CaseKind[]).filter((kind) => !UNJUDGED.includes(kind));
  const kind = kinds.sort((a, b) => version.kinds[b]! - version.kinds[a]!)[0];
  const runs = kind ? await latestRuns((run) => run.versionId === version.id) : [];
  const { entrants } = await lineUp(
    runs.map(({ id }) => id),
    kind,
  );
  const { ranked, shared } = commonGround(entrants);
  const columns = ranked.map(
    ({ marks }) => new Map(caseScores(marks).map(({ position, score }) => [position, score])),
  );
  const rows = [...shared]
    .sort((a, b) => a - b)
    .map((position) => ({ position, scores: columns.map((column) => column.get(position)!) }));
  const positionsIn = (group: Group) =>
    rows.filter(({ scores }) => GROUPS[group](scores)).map((row) => row.position);
  return { set, version, kind, runs, rows, positionsIn };
}

export interface Trust {
  set: CaseSet;
  versionId: string;
  /** The kind of case that was examined: the commonest that has right answers. */
  kind?: CaseKind;
  isMixed: boolean;
  /** The newest run of each model. */
  models: { runId: string; modelId?: string; label: string }[];
  /** Absent until a case is scored. */
  comparison?: KindFindings;
  cautions: Caution[];
  shared: number;
  /** The best run, if it leaves little room for a better. */
  nearCeiling?: Standing;
  counts: Record<Group, number>;
  /** Absent unless the set has lettered options. */
  probes?: { shuffled: ProbeResult[]; hidden: ProbeResult[] };
}

export async function trust(setId: string): Promise<Trust> {
  const { set, version, kind, runs, rows, positionsIn } = await gridOf(setId);
  const found = rows.length > 0 ? await findings.of(runs.map(({ id }) => id)) : undefined;
  const comparison = found?.comparisons.find((each) => each.kind === kind);
  const best = comparison?.ranking[0];
  const models = runs.map((run) => ({ runId: run.id, modelId: run.candidate?.id, label: run.label }));
  const probe = (name: 'shuffled' | 'hidden') => probeResults(version.id, name, runs);
  const sizeOf = (group: Group) => positionsIn(group).length;
  return {
    ...{ set, versionId: version.id, kind, models, comparison, shared: rows.length },
    cautions: cautionsOn(found?.cautions ?? [], 'grader', 'ranking', 'likeness'),
    isMixed: Object.keys(version.kinds).length > 1,
    nearCeiling: best && best.score.value >= CEILING ? best : undefined,
    counts: { allRight: sizeOf('allRight'), allWrong: sizeOf('allWrong'), hard: sizeOf('hard') },
    probes: version.kinds.choice
      ? { shuffled: await probe('shuffled'), hidden: await probe('hidden') }
      : undefined,
  };
}

export async function casesIn(setId: string, group: Group, offset: number): Promise<CaseLines> {
  const { version, positionsIn } = await gridOf(setId);
  const cases = await casesOf(version.id);
  const lineOf = (position: number) => ({
    position,
    repeat: 0,
    caseId: cases[position]!.id,
    title: titleOf(cases[position]!),
  });
  return pageOf(positionsIn(group).map(lineOf), offset);
}

/** A new case set, as private as its source, and its id. */
export async function makeHardSubset(setId: string, group: Exclude<Group, 'allRight'>): Promise<string> {
  const { set, version, positionsIn } = await gridOf(setId);
  const all = await casesOf(version.id);
  const cases = positionsIn(group).map((position) => all[position]!);
  if (cases.length === 0) throw new Error('No case is that hard for these models.');
  return (await addCaseSet({ name: `${set.name}, hard cases`, private: set.private }, { cases })).id;
}
