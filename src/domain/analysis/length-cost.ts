import { lineChart, type Point, scatterChart } from '../charts/plot';
import type { Chart, Table } from '../charts/svg';
import type { Estimate } from '../scorer';
import { count, interval, number, percent } from '../words';
import type { Named } from './comparison';

/** The length adjustment takes its constant off the score for every `per` characters over `pivot`. */
export const LENGTH = { pivot: 2000, per: 500 };

export interface LengthProfile {
  /** Of an answer, in characters. */
  meanLength: number;
  raw: Estimate;
  /** Null with no constant. */
  adjusted: Estimate | null;
  /** The cases in up to five groups of like size, from the shortest answers to the longest. */
  bands: { from: number; to: number; length: number; score: Estimate }[];
}

/** What one answer takes: the mean cost and the median time. Null where it is not known. */
export interface Expense {
  dollars: number | null;
  seconds: number | null;
}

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

export interface Offer extends Named {
  score: Estimate;
  amount: number;
}

/** The offers that no other beats on one of score and amount without losing on the other, cheapest first. */
export const frontierOf = (offers: Offer[]): Offer[] =>
  offers
    .filter(
      ({ score, amount }) =>
        !offers.some(
          (other) =>
            other.amount <= amount &&
            other.score.value >= score.value &&
            (other.amount < amount || other.score.value > score.value),
        ),
    )
    .sort((a, b) => a.amount - b.amount);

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

export type Profile = Named & Expense & { length: LengthProfile };

export const offersOf = (runs: Profile[], kind: keyof Expense): Offer[] =>
  runs.flatMap(({ id, label, length, [kind]: amount }) =>
    amount === null ? [] : { id, label, amount, score: length.raw },
  );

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
