import { type Comparison, leadingPair } from '../domain/analysis/comparison';
import { type Difference, differencesOf } from '../domain/analysis/like-for-like';
import { publishedFor } from '../domain/analysis/published';
import type { CaseKind } from '../domain/case';
import { type Figures, figuresOn } from '../domain/figures';
import type { KindFindings, Lead } from '../domain/findings';
import { count, number } from '../domain/words';
import { commonGround, compare } from '../stats/comparison';
import type { Facts, RunFacts } from './facts';

type Figured = { figures: Figures };

export const testsGraders = (runs: Figured[]): boolean =>
  runs.some(({ figures }) => figures.kinds.some(({ testsGrader }) => testsGrader));

/** Every kind of case that these runs hold: the commonest first, and those with no score last. */
export function kindsIn(runs: Figured[]): CaseKind[] {
  const all = runs.flatMap(({ figures }) => figures.kinds);
  const size = (kind: CaseKind): number =>
    kind === 'open' ? 0 : all.reduce((total, own) => total + (own.kind === kind ? own.cases : 0), 0);
  return [...new Set(all.map(({ kind }) => kind))].sort((a, b) => size(b) - size(a));
}

function caseDifference(runs: RunFacts[], kind: CaseKind): Difference[] {
  const lists = runs.map(({ marks }) => [...new Set(marks.map(({ position }) => position))].sort().join());
  if (new Set(lists).size === 1) return [];
  const values = runs.map((each) => {
    const version = each.set.versions.find(({ id }) => id === each.run.versionId);
    return `${count(figuresOn(each, kind)?.cases ?? 0, 'case')} of ${each.set.name}, version ${version?.number}`;
  });
  return [{ code: 'cases', what: 'Cases', values, decisive: false }];
}

/** Clinicians may correct the grader in one run and not in another. */
function reviewDifference(runs: RunFacts[]): Difference[] {
  const totals = runs.map(({ marks }) => marks.reduce((total, { reviewed = 0 }) => total + reviewed, 0));
  if (new Set(totals).size === 1) return [];
  return [{ what: 'Verdicts decided by clinicians', values: totals.map(number), decisive: false }];
}

export function leadOf(comparison: Comparison): Lead {
  const { pairs, ranking } = comparison;
  const [first] = ranking;
  const pair = ranking.length === 2 ? leadingPair(comparison) : pairs.length === 1 && pairs[0];
  if (pair) return { code: 'pair', pair };
  if (!first || pairs.length === 0) return { code: 'no-shared-case' };
  if (first.places[1] === 1) return { code: 'leader', label: first.label };
  if (ranking.every(({ places }) => places[0] === 1)) return { code: 'no-difference' };
  const labels = ranking.filter(({ places }) => places[0] === 1).map(({ label }) => label);
  if (labels.length > 1) return { code: 'shared-lead', labels };
  return { code: 'highest', label: first.label, tiedWith: first.tiedWith };
}

function alone(run: RunFacts, kind: CaseKind): Comparison {
  const { id, label } = run;
  const score = figuresOn(run, kind)?.score;
  return { pairs: [], ranking: score ? [{ id, label, score, places: [1, 1], tiedWith: [] }] : [] };
}

/** Checks like with like, then compares every run with every later one, on one kind of case. */
export function compareKind(facts: Facts, kind: CaseKind): KindFindings {
  const runs = facts.runs.map((each) => ({
    ...each,
    marks: each.marks.filter((mark) => mark.kind === kind),
  }));
  const stored = runs.map(({ run, label }) => ({ ...run, label }));
  const differences = [
    ...caseDifference(runs, kind),
    ...differencesOf(stored, kind),
    ...reviewDifference(runs),
  ];
  const isUnlike = differences.some(({ decisive }) => decisive);
  const refusal = testsGraders(runs) ? 'grader-test' : isUnlike && 'unlike';
  const comparison = refusal
    ? { pairs: [], ranking: [] }
    : runs.length > 1
      ? compare(runs, facts.poolingOf(kind))
      : alone(runs[0]!, kind);
  const benchmarks = new Set(runs.map(({ set }) => set.benchmark));
  return {
    ...{ ...comparison, kind, differences },
    comparable: !refusal,
    shared: comparison.ranking[0]?.score.n ?? commonGround(runs).shared.size,
    lead: kind === 'open' ? { code: 'unscorable' } : refusal ? { code: refusal } : leadOf(comparison),
    published: publishedFor(
      benchmarks.size === 1 ? [...benchmarks][0] : undefined,
      stored.map((run, index) => ({ run, scored: figuresOn(runs[index]!, kind)?.scored ?? 0 })),
    ),
  };
}
