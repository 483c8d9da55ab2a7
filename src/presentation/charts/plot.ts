import { scaleLinear } from 'd3-scale';
import type { Estimate } from '../../domain/scorer';
import { interval, number, percent } from '../../domain/words';
import { type Chart, COLOUR, element, fit, frame, group, NARROW, rule, text, WIDTH, widthOf } from './svg';
import { reach, tickDigits } from './units';

export interface Point {
  x: number;
  estimate: Estimate;
  href?: string;
  /** How the table gives `x`, if the axis's own format says too little. */
  at?: string;
}

export interface Series {
  label: string;
  points: Point[];
}

export interface PlotSpec {
  title: string;
  x: { label: string; format(value: number): string; ticks?: number[] };
  /** What the scores on the upright axis are. */
  measure: string;
  series: Series[];
}

const [LEFT, PLOT_HEIGHT, KEY_ROW] = [56, 200, 20];
const INKS = [COLOUR.accent, COLOUR.ink, COLOUR.good, COLOUR.muted];
const DASHES = [undefined, '6 3', '2 3'];
/** Circle, square, triangle, diamond and inverted triangle: print has no colour to tell series apart. */
const SHAPES = [
  'm-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0',
  'm-4-4h8v8h-8z',
  'm0-5.5l5.5 9.5h-11z',
  'm0-6l6 6l-6 6l-6-6z',
  'm0 5.5l5.5-9.5h-11z',
];

const inkOf = (index: number): string => INKS[index % INKS.length]!;

const marker = (index: number, x: number, y: number): string =>
  element('path', {
    d: `M${x.toFixed(1)} ${y.toFixed(1)}${SHAPES[index % SHAPES.length]}`,
    fill: inkOf(index),
  });

function keyOf(series: Series[], room: number): { marks: string[]; bottom: number } {
  let [x, y] = [4, 12];
  const marks = series.flatMap(({ label }, index) => {
    const name = fit(label, room - 40);
    const width = widthOf(name) + 34;
    if (x + width > room && x > 4) [x, y] = [4, y + KEY_ROW];
    const entry = [marker(index, x + 6, y), text(name, x + 18, y)];
    x += width;
    return entry;
  });
  return { marks, bottom: y + KEY_ROW };
}

/** `lines` are drawn under the points, each in the pen of the series with its index. */
function plot(spec: PlotSpec, lines: Point[][], from: number[], width = WIDTH): Chart {
  const { title, x: axis, measure, series } = spec;
  const right = width - 48;
  const points = series.flatMap((each) => each.points);
  const key = keyOf(series, width);
  const top = key.bottom + 22;
  const bottom = top + PLOT_HEIGHT;
  const xs = [...from, ...points.map((point) => point.x), ...(axis.ticks ?? [])];
  const x = scaleLinear([Math.min(...xs), Math.max(...xs)], [LEFT + 16, right]);
  if (!axis.ticks) x.nice(5);
  const estimates = points.map(({ estimate }) => estimate);
  const y = scaleLinear(reach(estimates, 0, 1), [bottom, top]).nice(5);
  const faint = { fill: COLOUR.muted };

  const grid = [
    text(measure, 4, top - 18, faint),
    ...y
      .ticks(5)
      .flatMap((tick, _, ticks) => [
        rule(LEFT, y(tick), right + 16, y(tick)),
        text(percent(tick, tickDigits(ticks)), LEFT - 8, y(tick), { ...faint, 'text-anchor': 'end' }),
      ]),
    ...(axis.ticks ?? x.ticks(5)).flatMap((tick) => [
      rule(x(tick), bottom, x(tick), bottom + 5, { stroke: COLOUR.muted }),
      text(axis.format(tick), x(tick), bottom + 16, { ...faint, 'text-anchor': 'middle' }),
    ]),
    text(axis.label, (LEFT + right) / 2, bottom + 38, { ...faint, 'text-anchor': 'middle' }),
  ];
  // Points at one place on the axis stand side by side, so that each interval can be read.
  const across = (point: Point): number => {
    const level = points.filter((other) => other.x === point.x);
    return x(point.x) + (level.indexOf(point) - (level.length - 1) / 2) * Math.min(10, 30 / level.length);
  };
  const paths = lines.map((line, index) =>
    element('polyline', {
      points: line
        .map((point) => `${across(point).toFixed(1)},${y(point.estimate.value).toFixed(1)}`)
        .join(' '),
      fill: 'none',
      stroke: inkOf(index),
      'stroke-width': 1.5,
      'stroke-dasharray': DASHES[index % DASHES.length],
    }),
  );
  const place = (point: Point): string => point.at ?? axis.format(point.x);
  // Points may overlap, so they are no links: the table's rows are.
  const marks = series.flatMap(({ label, points }, index) =>
    points.map((point) => {
      const { value, low, high } = point.estimate;
      return group(
        `${label}, ${place(point)}: ${percent(value)} (${interval(point.estimate)})`,
        undefined,
        rule(across(point), y(low ?? value), across(point), y(high ?? value), { stroke: inkOf(index) }),
        marker(index, across(point), y(value)),
      );
    }),
  );

  const height = bottom + 52;
  return {
    title,
    height,
    narrow: () => plot(spec, lines, from, NARROW).svg,
    svg: frame(title, width, height, ...key.marks, ...grid, ...paths, ...marks),
    table: {
      head: ['Name', axis.label, measure, '95% interval', 'Cases'],
      rows: series.flatMap(({ label, points }) =>
        points.map((point) => {
          const { estimate, href } = point;
          return {
            cells: [label, place(point), percent(estimate.value), interval(estimate), number(estimate.n)],
            href,
          };
        }),
      ),
    },
  };
}

/** Each series' points joined in order, with their 95% intervals. */
export const lineChart = (spec: PlotSpec): Chart =>
  plot(
    spec,
    spec.series.map(({ points }) => points),
    [],
  );

/** Points with their 95% intervals, on an axis from zero. Only those that are also in `frontier` are joined. */
export const scatterChart = (spec: PlotSpec, frontier: Point[] = []): Chart => plot(spec, [frontier], [0]);
