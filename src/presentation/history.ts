import type { Estimate } from '../domain/scorer';
import { DAY_MS } from '../domain/task';
import { date, dateTime } from '../domain/words';
import { lineChart } from './charts/plot';
import type { Chart } from './charts/svg';

/** One model's runs that can be read against each other: graded alike, on one version of the cases. */
export interface Track {
  label: string;
  runs: { id: string; createdAt: number; score: Estimate }[];
}

const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export function historyChart(tracks: Track[], measure: string, hrefOf?: (id: string) => string): Chart {
  const times = tracks.flatMap(({ runs }) => runs.map(({ createdAt }) => createdAt));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const isOneDay = last - first < DAY_MS;
  return lineChart({
    title: `${measure} over time`,
    measure,
    x: {
      label: isOneDay ? `Time of the run, from ${date(first)}` : 'Date of the run',
      format: isOneDay ? clock.format : date,
      ticks: last - first < 3000 ? [first] : [first, (first + last) / 2, last],
    },
    series: tracks.map(({ label, runs }) => ({
      label,
      points: runs.map(({ id, createdAt, score }) => ({
        x: createdAt,
        at: dateTime(createdAt),
        estimate: score,
        href: hrefOf?.(id),
      })),
    })),
  });
}
