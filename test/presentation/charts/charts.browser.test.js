import { expect, test } from 'vitest';
import { intervalChart } from '../../../src/presentation/charts/interval';
import { lineChart, scatterChart } from '../../../src/presentation/charts/plot';
import { NARROW, WIDTH } from '../../../src/presentation/charts/svg';
import { pngOf, svgOf } from '../../../src/ui/charts/save-chart';

const MARKUP = '</text><script>alert("x")</script> & \u0000\ud800 胸痛';
const estimate = { value: 0.5, low: 0.25, high: 0.75, n: 12 };
const plotted = {
  title: MARKUP,
  measure: MARKUP,
  x: { label: MARKUP, format: String },
  series: [{ label: MARKUP, points: [{ x: 1, estimate: { ...estimate, low: null, high: null } }] }],
};
const parsed = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml');

test.for([
  intervalChart({ title: MARKUP, rows: [{ label: MARKUP, estimate, href: 'javascript:alert(1)' }] }),
  intervalChart({ title: MARKUP, rows: [], sides: [MARKUP, MARKUP] }),
  lineChart(plotted),
  scatterChart(plotted),
])('chart %# is well formed, keeps markup as text, and saves', async (chart) => {
  const saved = await svgOf(chart).text();
  expect(parsed(saved).querySelector('parsererror, script, a')).toBeNull();
  expect(saved).not.toMatch(/NaN|Infinity|var\(/);
  expect((await createImageBitmap(await pngOf(chart))).width).toBe(3 * WIDTH);
});

test.for([intervalChart({ title: 'Themes', rows: [{ label: 'Hedging', estimate }] }), lineChart(plotted)])(
  'chart %# keeps every word and dot within a narrow frame',
  (chart) => {
    const [wide, narrow] = [chart.svg, chart.narrow()].map((svg) => parsed(svg).documentElement);
    expect(narrow.getAttribute('width')).toBe(String(NARROW));
    expect(narrow.textContent).toBe(wide.textContent);
    const places = [...narrow.querySelectorAll('text, circle')].map(
      (each) => each.getAttribute('x') ?? each.getAttribute('cx'),
    );
    expect(Math.max(...places)).toBeLessThan(NARROW);
  },
);

test('a dot sits on the tick of its value, and the table gives the same figures', () => {
  const rows = [{ label: 'Hedging', estimate: { ...estimate, value: 0.4 }, href: '#/runs' }];
  const { svg, table } = intervalChart({ title: 'Themes', rows });
  const page = parsed(svg);
  const tick = [...page.querySelectorAll('text')].find(({ textContent }) => textContent === '40%');
  expect(page.querySelector('a circle').getAttribute('cx')).toBe(tick.getAttribute('x'));
  expect(table.rows).toEqual([{ cells: ['Hedging', '40.0%', '25.0% to 75.0%', '12'], href: '#/runs' }]);
});
