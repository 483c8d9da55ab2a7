import { isRightOrWrong, type PassRule, type Reliability } from '../domain/analysis/reliability';
import type { CaseKind } from '../domain/case';
import type { Estimate } from '../domain/scorer';
import { count, interval, percent } from '../domain/words';
import { lineChart, type Series } from './charts/plot';
import type { Chart } from './charts/svg';

export function passRuleText({ least, noNeverEvent }: PassRule, kind: CaseKind): string {
  if (isRightOrWrong(kind) && least > 0) return 'a right answer';
  return `a score of at least ${percent(least, 0)}${noNeverEvent ? ' and no never-event' : ''}`;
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
