import { mean } from 'simple-statistics';
import type { Finding } from '../domain/analysis/comparison';
import type { Harm, HarmCounts, HarmKind } from '../domain/analysis/safety';
import type { CaseKind } from '../domain/case';
import { type CautionCode, cautionsOn } from '../domain/caution';
import type { Figures } from '../domain/figures';
import type { Findings, KindFindings, RunFindings } from '../domain/findings';
import type { PlanOutcome, Result } from '../domain/plan/outcome';
import type { PassMark } from '../domain/plan/plan';
import type { Run } from '../domain/run';
import { type Estimate, isQuick, type Mark } from '../domain/scorer';
import { KINDS } from '../domain/task';
import { cautionText } from '../presentation/cautions';
import { leadSentence, saferSentences } from '../presentation/comparison';
import { metricsOf } from '../presentation/figures';
import { foundText, outcomeSentences, timingSentence } from '../presentation/pass-marks';
import { byCase, isScored } from '../stats/case-scores';

interface CaseResult {
  id: string;
  score: number | null;
  parsed: string | null;
  unscored?: string;
  /** Each try's score, where there are several. */
  tries?: (number | null)[];
  /** It ran after an early stop, and is in no score. */
  forSafety?: true;
  /** Its score is by quick grading, and not corrected by the audit. */
  quick?: true;
}

type HarmResult = Pick<Harm, 'cases' | 'failed' | 'unknown' | 'upper'>;

interface RunResult extends Pick<Run, 'stopped' | 'notes'>, Pick<Figures, 'forSafety'> {
  model: string;
  cases: number;
  scored: number;
  unscored: number;
  refused: number;
  cutOff: number;
  empty: number;
  dollars?: number;
  metrics: Record<string, Estimate>;
  /** Only those that some case measures. */
  harms: Partial<Record<HarmKind, HarmResult>>;
  quickShift?: Estimate;
  unclipped?: Estimate;
  versions: Run['versionsSeen'];
  results: CaseResult[];
}

interface PairResult extends Omit<Finding, 'better' | 'variance'> {
  a: string;
  b: string;
  kind: CaseKind;
  /** The higher scorer, and the safer model. Null is "cannot tell". */
  winner: string | null;
  safer: string | null;
  moreCases: number | null;
}

interface PlanResult {
  /** Every run met every mark. */
  passed: boolean;
  summary: string;
  sha256: string;
  runs: { model: string; result: Result; marks: (PassMark & { result: Result; found: string })[] }[];
}

/** What `locum run` prints. */
export interface Outcome {
  runs: RunResult[];
  /** Every pair in the order given, for each kind of case. */
  comparisons: PairResult[];
  /** What the comparisons come to, in words. */
  finding: string[];
  cautions: { code: CautionCode; text: string }[];
  /** The texts of the graver cautions. */
  warnings: string[];
  plan?: PlanResult;
  /** Why the work stopped before its end. The results are those so far. */
  unfinished?: string;
}

const resultOf = (tries: Mark[]): CaseResult => ({
  id: tries[0]!.caseId,
  score: isScored(tries) ? mean(tries.map(({ score }) => score!)) : null,
  parsed: tries[0]!.parsed ?? null,
  unscored: tries.find(({ unscored }) => unscored)?.unscored,
  tries: tries.length > 1 ? tries.map(({ score }) => score) : undefined,
  forSafety: tries[0]!.extra || undefined,
  quick: tries.some(isQuick) || undefined,
});

const harmResults = (harms: HarmCounts): RunResult['harms'] =>
  Object.fromEntries(
    Object.entries(harms)
      .filter(([, { cases }]) => cases > 0)
      .map(([kind, { cases, failed, unknown, upper }]) => [kind, { cases, failed, unknown, upper }]),
  );

function runResult({ id, run, figures, harms }: RunFindings, marks: Mark[], findings: Findings): RunResult {
  const { cases, scored, unscored, forSafety, refused, cutOff, empty, dollars } = figures;
  const notes = cautionsOn(findings.cautions, 'answers', 'conduct')
    .filter(({ runIds }) => runIds.includes(id))
    .map((caution) => cautionText(caution));
  return {
    ...{ model: run.label, cases, scored, unscored, forSafety, refused, cutOff, empty, dollars },
    ...{ stopped: run.stopped, notes: notes.length > 0 ? notes : undefined, versions: run.versionsSeen },
    metrics: metricsOf(figures),
    harms: findings.testsGraders ? {} : harmResults(harms),
    quickShift: figures.kinds.find(({ shift }) => shift)?.shift,
    unclipped: figures.kinds.find(({ unclipped }) => unclipped)?.unclipped,
    results: byCase(marks.toSorted((a, b) => a.position - b.position)).map(resultOf),
  };
}

const pairResults = ({ kind, pairs }: KindFindings): PairResult[] =>
  pairs.map(({ a, b, better, safety, variance, breakdown, ...test }) => ({
    ...{ a: a.label, b: b.label, kind, ...test },
    winner: better && { a, b }[better].label,
    safer: safety?.safer ? { a, b }[safety.safer].label : null,
  }));

const planResult = (outcome: PlanOutcome): PlanResult => ({
  passed: outcome.runs.every(({ result }) => result === 'met'),
  summary: [...outcomeSentences(outcome), timingSentence(outcome)].join(' '),
  sha256: outcome.plan.hash,
  runs: outcome.runs.map(({ label, result, marks }) => ({
    model: label,
    result,
    marks: marks.map((judged, n) => ({
      ...outcome.plan.marks[n]!,
      result: judged.result,
      found: foundText(judged),
    })),
  })),
});

function findingLines({ runs, comparisons }: Findings): string[] {
  const named = ({ kind }: KindFindings): string => (comparisons.length > 1 ? `${KINDS[kind].name}: ` : '');
  return (runs.length > 1 ? comparisons : []).flatMap((each) => [
    ...saferSentences(each.pairs).map(({ finding, detail }) => `${finding} ${detail}`),
    named(each) + leadSentence(each),
  ]);
}

/** `marks` holds each run's, in order. */
export function findingsJson(findings: Findings, marks: Mark[][], withPlan: boolean): Outcome {
  const { runs, comparisons, cautions, plan } = findings;
  return {
    runs: runs.map((run, index) => runResult(run, marks[index]!, findings)),
    comparisons: comparisons.flatMap(pairResults),
    finding: findingLines(findings),
    cautions: cautions.map((caution) => ({ code: caution.code, text: cautionText(caution, runs) })),
    warnings: cautions.filter(({ tone }) => tone !== 'info').map((caution) => cautionText(caution, runs)),
    plan: withPlan && plan ? planResult(plan) : undefined,
  };
}
