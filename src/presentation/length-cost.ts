import {
  type Expense,
  frontierOf,
  type LengthProfile,
  type Offer,
  type Profile,
} from '../domain/analysis/length-cost';
import type { Estimate } from '../domain/scorer';
import { count, interval, number, percent } from '../domain/words';
import { lineChart, type Point, scatterChart } from './charts/plot';
import type { Chart, Table } from './charts/svg';

export const EXPENSES = {
  dollars: {
    title: 'Score against cost',
    label: 'Dollars per 1,000 answers',
    format: (each: number): string => `$${number(Number((each * 1000).toPrecision(3)))}`,
  },
  seconds: {
    title: 'Score against waiting time',
    label: 'Median seconds per answer',
    format: (seconds: number): string => `${Number(seconds.toPrecision(3))} s`,
  },
};

export function expenseChart(kind: keyof Expense, offers: Offer[], hrefOf?: (id: string) => string): Chart {
  const { title, ...x } = EXPENSES[kind];
  const frontier = frontierOf(offers);
  const points = new Map(
    offers.map((offer) => [offer, { x: offer.amount, estimate: offer.score, href: hrefOf?.(offer.id) }]),
  );
  const pointOf = (offer: Offer): Point => points.get(offer)!;
  const series = offers.map((offer) => ({
    label: frontier.includes(offer) ? `${offer.label} (frontier)` : offer.label,
    points: [pointOf(offer)],
  }));
  return scatterChart({ title, x, measure: 'Score', series }, frontier.map(pointOf));
}

export const lengthChart = (runs: { label: string; length: LengthProfile }[]): Chart =>
  lineChart({
    title: 'Score against answer length',
    measure: 'Score',
    x: { label: 'Characters in the answer', format: number },
    series: runs.map(({ label, length }) => ({
      label,
      points: length.bands.map(({ from, to, length, score }) => ({
        x: length,
        estimate: score,
        at: `${number(Math.round(from))} to ${number(Math.round(to))}`,
      })),
    })),
  });

export function lengthTable(runs: Profile[]): Table {
  const figure = (estimate: Estimate): string => `${percent(estimate.value)} (${interval(estimate)})`;
  const isAdjusted = runs.some(({ length }) => length.adjusted);
  return {
    head: ['Run', 'Cases', 'Mean length', 'Score', ...(isAdjusted ? ['Length-adjusted score'] : [])],
    rows: runs.map(({ label, length: { meanLength, raw, adjusted } }) => ({
      cells: [
        label,
        number(raw.n),
        count(Math.round(meanLength), 'character'),
        figure(raw),
        ...(adjusted ? [figure(adjusted)] : []),
      ],
    })),
  };
}

/** To go with any score that is adjusted by a benchmark's own constant. */
export const constantSentence = (constant: number): string =>
  `The length penalty of ${(constant * 100).toFixed(2)} points is second-hand: it has not been checked against the publisher’s own text.`;
