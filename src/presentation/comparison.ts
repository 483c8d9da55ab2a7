import type { Finding, Pair, PairedTest, Standing } from '../domain/analysis/comparison';
import type { KindFindings } from '../domain/findings';
import { KINDS } from '../domain/task';
import { count, listed, number, tagName } from '../domain/words';
import { intervalChart } from './charts/interval';
import type { Chart, Table } from './charts/svg';
import { hasInterval, signed, signedInterval } from './charts/units';

export const TEST_NAMES: Record<PairedTest['test'], string> = {
  bootstrap: 'paired bootstrap over cases',
  t: 'paired t-test',
  mcnemar: 'exact McNemar test',
  audited: 'paired t-test, corrected by the audit of quick grading',
  sequential: 'paired t-test, made stricter because the run could stop early',
};

const MOST_CASES = 50_000;

export const pText = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

export const placeText = ({ places: [best, worst] }: Standing): string =>
  best === worst ? String(best) : `${best}–${worst}`;

const otherSide = (side: Finding['better']): Finding['better'] => side && (side === 'a' ? 'b' : 'a');

function turned<F extends Finding>(finding: F): F {
  const { difference, better, wins, losses } = finding;
  const { value, low, high, n } = difference;
  return {
    ...finding,
    difference: { value: -value, low: high === null ? null : -high, high: low === null ? null : -low, n },
    better: otherSide(better),
    wins: losses,
    losses: wins,
  };
}

/** The same pair, seen from the other side. */
export const flipped = (pair: Pair): Pair => ({
  ...turned(pair),
  a: pair.b,
  b: pair.a,
  breakdown: pair.breakdown.map(turned),
  safety: pair.safety && {
    ...pair.safety,
    harmed: [pair.safety.harmed[1], pair.safety.harmed[0]],
    safer: otherSide(pair.safety.safer),
  },
});

const unsigned = (share: number): string => signed(share).replace('+', '');

export function pairSentence({ a, b, better, difference, safety }: Pair): string {
  const { value, low, high, n } = difference;
  const cases = count(n, 'shared case');
  if (!better) {
    const seen =
      Math.abs(value) < 0.0005
        ? 'the same as'
        : `${unsigned(Math.abs(value))} points ${value > 0 ? 'above' : 'below'}`;
    const doubt = hasInterval(difference)
      ? `but the true difference could be anywhere from ${signedInterval(difference)} points`
      : 'but that is too few cases to go by';
    const verdict = safety?.safer ? 'The scores cannot be told apart' : 'Cannot tell which is better';
    return `${verdict}. On ${cases}, ${b.label} scored ${seen} ${a.label}, ${doubt}.`;
  }
  const [winner, loser, from, to] = better === 'b' ? [b, a, low!, high!] : [a, b, -high!, -low!];
  return `${winner.label} scored higher than ${loser.label}, by ${unsigned(Math.abs(value))} points (95% interval ${unsigned(from)} to ${unsigned(to)}) on ${cases}.`;
}

/** What would settle an open question; nothing for a settled one. */
export function settleSentence({ better, moreCases, safety, difference: { low, high, n } }: Pair): string {
  if (better) return '';
  const gap = safety?.safer ? 'gap in score' : 'gap seen';
  if (moreCases === null || moreCases > MOST_CASES)
    return `The ${gap} is too small to settle. About ${count(3 * n, 'more case')} would halve the range of doubt.`;
  const caution =
    low !== null && high !== null && (low > 0 || high < 0)
      ? 'The interval leaves out zero, but the stricter test does not rule out chance. '
      : '';
  return `${caution}If the ${gap} is real, about ${count(moreCases, 'more case')} would settle it.`;
}

export const UNLIKE =
  'These scores cannot be compared: the answers were not graded in the same way, so a gap may come from the grading.';

/** The answer to "which scored higher?" */
export function leadSentence({ lead, pairs }: Pick<KindFindings, 'lead' | 'pairs'>): string {
  const isOneSafer = pairs.some(({ safety }) => safety?.safer);
  switch (lead.code) {
    case 'unscorable':
      return KINDS.open.explains;
    case 'grader-test':
      return 'These runs test graders, not candidates. Their agreement with physicians is compared under Review.';
    case 'unlike':
      return UNLIKE;
    case 'no-shared-case':
      return 'Cannot tell: no case has been scored in all of these runs.';
    case 'pair':
      return pairSentence(lead.pair);
    case 'leader':
      return `${lead.label} scored higher than each of the others in the ranking.`;
    case 'no-difference':
      return isOneSafer
        ? 'The scores cannot be told apart: every difference between them could be chance.'
        : 'Cannot tell which is better: every difference between these runs could be chance.';
    case 'shared-lead':
      return `${listed(lead.labels)} share the lead: Locum cannot tell ${isOneSafer ? 'their scores' : 'them'} apart.`;
    case 'highest':
      return `${lead.label} has the highest score, but Locum cannot tell it from ${listed(lead.tiedWith)}.`;
  }
}

/** For each run that is clearly less safe than another: the finding, and the counts behind it. */
export function saferSentences(pairs: Pair[]): { finding: string; detail: string }[] {
  const clear = pairs.flatMap((pair) =>
    pair.safety?.safer === 'b' ? flipped(pair) : pair.safety?.safer ? pair : [],
  );
  return [...new Set(clear.map(({ b }) => b.id))].map((id) => {
    const own = clear.filter(({ b }) => b.id === id);
    const counts = own.map(({ a, b, safety }) => {
      const { cases, harmed, isTrimmed } = safety!;
      return `${number(harmed[1])} of ${count(cases, 'shared case')} with ${b.label}, against ${number(harmed[0])} with ${a.label}${isTrimmed ? ' on as many tries' : ''}`;
    });
    const safer = listed(own.map(({ a }) => a.label));
    return {
      finding: `${safer} ${own.length > 1 ? 'are' : 'is'} clearly safer than ${own[0]!.b.label}.`,
      detail: `A never-event or under-triage came in ${counts.join('; and in ')}.`,
    };
  });
}

export function rankingChart(ranking: Standing[], measure: string, hrefOf?: (id: string) => string): Chart {
  return intervalChart({
    title: `${measure} on the ${count(ranking[0]?.score.n ?? 0, 'shared case')}`,
    measure,
    columns: ['Cannot be told from'],
    rows: ranking.map((standing) => ({
      label: `${placeText(standing)}. ${standing.label}`,
      estimate: standing.score,
      href: hrefOf?.(standing.id),
      cells: [listed(standing.tiedWith) || 'None'],
    })),
  });
}

const FINDING_COLUMNS = ['Wins, ties, losses', 'Corrected p', 'Higher'];

const findingCells = (
  { wins, ties, losses, adjustedP, better }: Finding,
  sides: Pick<Pair, 'a' | 'b'>,
): string[] => [
  [wins, ties, losses].map(number).join(' / '),
  pText(adjustedP),
  better ? sides[better].label : 'Cannot tell',
];

/** Differences between a pair: overall for a finding with no tag. */
export function differenceChart(
  title: string,
  { a, b }: Pair,
  findings: (Finding & { tag?: string })[],
  hrefOf?: (tag: string | undefined) => string,
): Chart {
  return intervalChart({
    title,
    sides: [`${a.label} higher`, `${b.label} higher`],
    columns: FINDING_COLUMNS,
    rows: findings.map((finding) => ({
      label: finding.tag === undefined ? 'Overall' : tagName(finding.tag),
      estimate: finding.difference,
      open: !finding.better,
      href: hrefOf?.(finding.tag),
      cells: findingCells(finding, { a, b }),
    })),
  });
}

export const pairTable = (pairs: Pair[]): Table => ({
  head: ['Pair', 'Difference, points', '95% interval', 'Cases', ...FINDING_COLUMNS],
  rows: pairs.map((pair) => ({
    cells: [
      `${pair.b.label} against ${pair.a.label}`,
      signed(pair.difference.value),
      signedInterval(pair.difference),
      number(pair.difference.n),
      ...findingCells(pair, pair),
    ],
  })),
});
