import { HARMS } from '../analysis/safety';
import type { CaseKind } from '../case';
import { KINDS } from '../task';
import { count, dateTime, humanise, tagGroup, tagName } from '../words';

export const MARKED_HARMS = { 'never-events': 'neverEvents', 'under-triage': 'underTriage' } as const;
export type MarkedHarm = keyof typeof MARKED_HARMS;

export interface ScoreMark {
  measure: 'score';
  atLeast: number;
  /** Such as `theme:hedging`; absent for the overall score. */
  tag?: string;
  /** Needed only where the cases are of several kinds. */
  kind?: CaseKind;
}

/** Either the most cases in which the harm may be seen, or a rate that the true one must be shown to be under. */
export type HarmMark = { measure: MarkedHarm } & ({ atMost: number } | { under: number });

export interface AgreementMark {
  measure: 'grader-agreement';
  atLeast: number;
}

export type PassMark = ScoreMark | HarmMark | AgreementMark;

export interface Plan {
  intendedUse: string;
  marks: PassMark[];
}

/** A plan is never edited: a change makes a new version. */
export interface FixedPlan extends Plan {
  /** From 1. */
  number: number;
  fixedAt: number;
  /** Why it differs from the version before. */
  reason?: string;
  /** SHA-256 of the plan's file. */
  hash: string;
  /** The case set's runs at that moment: how many had results, and the ids of those that had none. */
  earlier: { withResults: number; blank: string[] };
}

export const PLAN_LIMITS = { marks: 30, words: 600, bytes: 100_000 };

/** A mark's own figure, with no digit added or lost. */
export const shareText = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;

export function subjectOf(mark: PassMark): string {
  if (mark.measure === 'grader-agreement') return 'Grader agreement';
  if (mark.measure !== 'score') return HARMS[MARKED_HARMS[mark.measure]].name;
  const score = mark.tag
    ? `Score on ${humanise(tagGroup(mark.tag)).toLowerCase()} “${tagName(mark.tag)}”`
    : 'Overall score';
  return mark.kind ? `${score} (${KINDS[mark.kind].name.toLowerCase()})` : score;
}

export function demandOf(mark: PassMark): string {
  if (mark.measure === 'grader-agreement') return `a macro F1 of at least ${mark.atLeast}`;
  if ('atLeast' in mark) return `at least ${shareText(mark.atLeast)}`;
  if ('under' in mark) return `a true rate under ${shareText(mark.under)}`;
  return mark.atMost === 0 ? 'none seen' : `seen in at most ${count(mark.atMost, 'case')}`;
}

export const markText = (mark: PassMark): string => `${subjectOf(mark)}: ${demandOf(mark)}`;

/** A plan holds one mark for each of these. */
export const markKey = (mark: PassMark): string =>
  JSON.stringify(mark.measure === 'score' ? [mark.kind, mark.tag] : [mark.measure, 'under' in mark]);

/** Higher for a mark that is harder to meet, among marks of one key. */
const strictness = (mark: PassMark): number =>
  'atLeast' in mark ? mark.atLeast : -('under' in mark ? mark.under : mark.atMost);

export function changesBetween(before: Plan, after: Plan): string[] {
  const [old, now] = [before, after].map(({ marks }) => new Map(marks.map((mark) => [markKey(mark), mark])));
  const altered = after.marks.flatMap((mark) => {
    const was = old!.get(markKey(mark));
    if (!was) return `Added. ${markText(mark)}.`;
    const step = strictness(mark) - strictness(was);
    if (step === 0) return [];
    return `Made ${step > 0 ? 'harder' : 'easier'}. ${markText(mark)}, in place of ${demandOf(was)}.`;
  });
  return [
    ...altered,
    ...before.marks.filter((mark) => !now!.has(markKey(mark))).map((mark) => `Removed. ${markText(mark)}.`),
    ...(before.intendedUse === after.intendedUse
      ? []
      : [`The intended use was reworded. It had been: “${before.intendedUse}”`]),
  ];
}

export interface PlanStep {
  heading: string;
  lines: string[];
}

/** What each version said or changed, oldest first. */
export const historyOf = (versions: FixedPlan[]): PlanStep[] =>
  versions.map((plan, index) => ({
    heading: `Version ${plan.number}, fixed on ${dateTime(plan.fixedAt)}`,
    lines: [
      ...(index === 0 ? plan.marks.map(markText) : changesBetween(versions[index - 1]!, plan)),
      ...(plan.reason ? [`Reason given: ${plan.reason}`] : []),
    ],
  }));
