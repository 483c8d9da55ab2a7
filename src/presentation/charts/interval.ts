import { scaleLinear } from 'd3-scale';
import type { Estimate } from '../../domain/scorer';
import { count, interval, number, percent } from '../../domain/words';
import { type Chart, COLOUR, element, fit, frame, group, NARROW, rule, text, WIDTH, widthOf } from './svg';
import { hasInterval, reach, signed, signedInterval, tickDigits } from './units';

export interface IntervalRow {
  label: string;
  estimate: Estimate;
  href?: string;
  /** Drawn hollow: a difference that may be chance. */
  open?: boolean;
  /** The row's cells under the chart's `columns`. */
  cells?: string[];
}

export interface IntervalSpec {
  title: string;
  rows: IntervalRow[];
  /** What the figures are, in the table's heading. */
  measure?: string;
  /** Makes it a chart of differences, in points, around zero: what each side of zero means. */
  sides?: [string, string];
  /** Further columns for the table. */
  columns?: string[];
}

const ROW = 30;
const [TOP, FIGURES] = [4, 260];
const LABEL_SHARE = 3 / 11;

/** A long label takes two smaller lines, broken at the space nearest its middle. */
function labelAt(label: string, y: number, room: number): string[] {
  const [space] = [...label.matchAll(/ /g)]
    .map(({ index }) => index)
    .sort((a, b) => Math.abs(a - label.length / 2) - Math.abs(b - label.length / 2));
  if (widthOf(label) <= room || space === undefined) return [text(fit(label, room), 4, y)];
  return [label.slice(0, space), label.slice(space + 1)].map((line, index) =>
    text(fit(line, room * 1.3), 4, y - 6 + 12 * index, { 'font-size': 11 }),
  );
}

/** One dot and its 95% interval to a row. */
export function intervalChart(spec: IntervalSpec, width = WIDTH): Chart {
  const { title, rows, measure, sides, columns = [] } = spec;
  const room = width * LABEL_SHARE;
  const [figure, range] = sides ? [signed, signedInterval] : [percent, interval];
  const [least, most] = reach(
    rows.map(({ estimate }) => estimate),
    ...(sides ? [0.01] : [0, 1]),
  );
  // Two or three cases can give an interval of hundreds of points, which would squash the other rows.
  const extent = Math.min(
    Math.max(-least, most),
    Math.max(1, ...rows.map(({ estimate }) => Math.abs(estimate.value))),
  );
  const x = scaleLinear(sides ? [-extent, extent] : [least, most], [room + 24, width - FIGURES - 16])
    .nice(5)
    .clamp(true);
  const bottom = TOP + rows.length * ROW;
  const ticks = x.ticks(5);

  const grid = ticks.flatMap((tick) => [
    rule(x(tick), TOP, x(tick), bottom, sides && tick === 0 ? { stroke: COLOUR.muted } : {}),
    text(figure(tick, tickDigits(ticks)), x(tick), bottom + 14, {
      'text-anchor': 'middle',
      fill: COLOUR.muted,
    }),
  ]);
  const legend = sides
    ? [
        text(`← ${fit(sides[0], 280)}`, x(0) - 10, bottom + 36, { 'text-anchor': 'end', fill: COLOUR.muted }),
        text(`${fit(sides[1], 280)} →`, x(0) + 10, bottom + 36, { fill: COLOUR.muted }),
      ]
    : [];

  const marks = rows.map(({ label, estimate, href, open }, index) => {
    const { value, low, high } = estimate;
    const y = TOP + (index + 0.5) * ROW;
    const pen = { stroke: open ? COLOUR.muted : COLOUR.accent, 'stroke-width': 2 };
    return group(
      `${label}: ${figure(value)} (${range(estimate)}), ${count(estimate.n, 'case')}`,
      href,
      element('rect', { y: y - ROW / 2, width, height: ROW, fill: 'none', 'pointer-events': 'all' }),
      ...labelAt(label, y, room),
      low === null || high === null ? '' : rule(x(low), y, x(high), y, pen),
      element('circle', { cx: x(value), cy: y, r: 4, ...pen, fill: open ? COLOUR.paper : COLOUR.accent }),
      text(figure(value), width - FIGURES + 50, y, { 'text-anchor': 'end', 'font-weight': 600 }),
      text(hasInterval(estimate) ? range(estimate) : 'too few cases', width - FIGURES + 58, y, {
        fill: COLOUR.muted,
        'font-size': 12,
      }),
      text(count(estimate.n, 'case'), width - 4, y, {
        fill: COLOUR.muted,
        'font-size': 12,
        'text-anchor': 'end',
      }),
    );
  });

  const height = bottom + (sides ? 50 : 28);
  return {
    title,
    height,
    narrow: () => intervalChart(spec, NARROW).svg,
    svg: frame(title, width, height, ...grid, ...legend, ...marks),
    table: {
      head: [
        'Name',
        measure ?? (sides ? 'Difference, points' : 'Score'),
        '95% interval',
        'Cases',
        ...columns,
      ],
      rows: rows.map(({ label, estimate, href, cells = [] }) => ({
        cells: [label, figure(estimate.value), range(estimate), number(estimate.n), ...cells],
        href,
      })),
    },
  };
}
