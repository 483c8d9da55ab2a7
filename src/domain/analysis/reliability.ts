import type { CaseKind } from '../case';
import { lineChart, type Series } from '../charts/plot';
import type { Chart } from '../charts/svg';
import type { Estimate } from '../scorer';
import { KINDS } from '../task';
import { count, interval, percent } from '../words';
import type { TryRef } from './safety';

/** What one try must do to pass. */
export interface PassRule {
  least: number;
  noNeverEvent: boolean;
}

export const isRightOrWrong = (kind: CaseKind): boolean => KINDS[kind].headline === 'Accuracy';

export const defaultPassRule = (kind: CaseKind): PassRule => ({
  least: isRightOrWrong(kind) ? 1 : 0.5,
  noNeverEvent: kind === 'rubric',
});

export function passRuleText({ least, noNeverEvent }: PassRule, kind: CaseKind): string {
  if (isRightOrWrong(kind) && least > 0) return 'a right answer';
  return `a score of at least ${percent(least, 0)}${noNeverEvent ? ' and no never-event' : ''}`;
}

export interface Reliability {
  tries: number;
  /** Some scores are by quick grading, whose audit corrects means and not single tries. */
  quick: boolean;
  /** Those with every try scored: each point of a curve rests on the same cases. */
  cases: number;
  leftOut: number;
  /** For k from 1 to `tries`: the worst of k tries, all k passing, and at least one of k passing. */
  worstAt: Estimate[];
  passAll: Estimate[];
  passAny: Estimate[];
  /** The score of each round through the cases, and the standard deviation of those scores. */
  rounds: number[];
  spread: number;
  /** Cases whose tries differ, the widest range first, each at its worst try. */
  unsteady: (TryRef & { best: number; passes: number })[];
}

export function reliabilitySentence({ tries, cases, quick, worstAt, passAll }: Reliability): string {
  const every = passAll.at(-1)!;
  return `${percent(every.value)} of ${count(cases, 'case')} passed on ${tries === 2 ? 'both' : `all ${tries}`} tries (${interval(every)}). Taking each case’s worst try, the score is ${percent(worstAt.at(-1)!.value)}, against ${percent(worstAt[0]!.value)} on average.${quick ? ' These are quick-graded scores, not corrected by the audit.' : ''}`;
}

export function spreadSentence({ rounds, spread }: Reliability): string {
  const [least, most] = [Math.min(...rounds), Math.max(...rounds)];
  return `From one round through the cases to the next, the score ranged from ${percent(least)} to ${percent(most)} (standard deviation ${(spread * 100).toFixed(1)} points).`;
}

/** Each curve holds an estimate for k = 1, 2 and so on. */
export function triesChart(title: string, measure: string, curves: [label: string, Estimate[]][]): Chart {
  const most = Math.max(...curves.map(([, curve]) => curve.length));
  const step = Math.ceil(most / 16);
  const series: Series[] = curves.map(([label, curve]) => ({
    label,
    points: curve.map((estimate, index) => ({ x: index + 1, estimate })),
  }));
  const ticks = Array.from({ length: Math.ceil(most / step) }, (_, index) => 1 + index * step);
  return lineChart({ title, measure, series, x: { label: 'Tries (k)', format: String, ticks } });
}

export const worstAtChart = (runs: { label: string; reliability: Reliability }[]): Chart =>
  triesChart(
    'The worst of k tries',
    'Score',
    runs.map(({ label, reliability }) => [label, reliability.worstAt]),
  );

export const passChart = ({ passAll, passAny }: Reliability): Chart =>
  triesChart('Passing in k tries', 'Share of cases', [
    ['Every try passes (pass^k)', passAll],
    ['At least one passes (pass@k)', passAny],
  ]);
