import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { correctedMean } from '../../src/stats/correction';
import { meanEstimate, tInterval } from '../../src/stats/intervals';
import { seeded } from '../../src/stats/random';

const TRIALS = 5000;

/**
 * A case of equal criteria. Its chance of meeting each is uniform around `truth`, and the grader passes enough of
 * the failures to be `lenience` too high on average.
 */
const rubric = (criteria, truth, lenience) => (random) => {
  const chance = truth + (random() - 0.5) * 2 * Math.min(truth, 1 - truth);
  let [trusted, cheap] = [0, 0];
  for (let n = 0; n < criteria; n++) {
    const met = random() < chance;
    trusted += Number(met);
    cheap += Number(met || random() < lenience / (1 - truth));
  }
  return { trusted: trusted / criteria, cheap: cheap / criteria };
};

const gap = (first, second) => (random) => {
  const [a, b] = [first(random), second(random)];
  return { trusted: b.trusted - a.trusted, cheap: b.cheap - a.cheap };
};

function simulate({ draw, truth, cases = 500, rated = 50, plain = meanEstimate }) {
  const random = seeded(8);
  const trials = Array.from({ length: TRIALS }, () => {
    const sample = Array.from({ length: rated }, () => draw(random));
    const others = Array.from({ length: cases - rated }, () => draw(random).cheap);
    const { low, high } = correctedMean(sample, others, plain);
    const alone = plain(sample.map(({ trusted }) => trusted));
    return {
      covered: Number(low <= truth && truth <= high),
      width: high - low,
      widthAlone: alone.high - alone.low,
      agreed: sample.every(({ trusted, cheap }) => trusted === cheap),
    };
  });
  const average = (name, among = trials) => mean(among.map((trial) => Number(trial[name])));
  const result = {
    coverage: average('covered'),
    width: average('width'),
    alone: average('widthAlone'),
    agreed: average('agreed'),
  };
  if (process.env.SHOW_COVERAGE) console.log(result);
  return result;
}

test.for([
  { name: 'ten criteria', draw: rubric(10, 0.55, 0.1), truth: 0.55 },
  { name: 'one criterion', draw: rubric(1, 0.55, 0.1), truth: 0.55 },
  {
    name: 'a difference',
    draw: gap(rubric(10, 0.5, 0), rubric(10, 0.55, 0.1)),
    truth: 0.05,
    plain: (values) => tInterval(values, -1),
  },
])('a grader 10 points too lenient is corrected, more narrowly than by the ratings alone: $name', (world) => {
  const { coverage, width, alone } = simulate(world);
  expect(coverage).toBeGreaterThanOrEqual(0.93);
  expect(width).toBeLessThan(alone);
});

test.for([
  { name: 'a perfect grader', draw: rubric(10, 0.55, 0), truth: 0.55 },
  { name: 'rare slips', draw: rubric(1, 0.55, 0.04), truth: 0.55 },
  { name: 'rare slips among many cases', draw: rubric(1, 0.55, 0.05), truth: 0.55, cases: 3000, rated: 30 },
  { name: 'rare slips near the ceiling', draw: rubric(1, 0.92, 0.04), truth: 0.92 },
])('it still covers where samples often show no disagreement: $name', (world) => {
  const { coverage, agreed } = simulate(world);
  expect(agreed).toBeGreaterThan(0.1);
  expect(coverage).toBeGreaterThanOrEqual(0.93);
});

test('the estimate follows the formula', () => {
  // Cheap is 0, 1, 0, 1 and then 1, 1, 1, 0, with variance 15/56. Its covariance with trusted is 1/6.
  const sample = [
    [0, 0],
    [1, 1],
    [0, 0],
    [0, 1],
  ].map(([trusted, cheap]) => ({ trusted, cheap }));
  const weight = 1 / 6 / (2 * (15 / 56));
  expect(correctedMean(sample, [1, 1, 1, 0])).toMatchObject({
    value: expect.closeTo(0.25 + weight * 0.25, 12),
    n: 8,
  });
});

test('a grader that is always out by the same amount gives no certainty', () => {
  const sample = Array.from({ length: 35 }, (_, n) => (n ? 1 : 0.5)).map((cheap) => ({
    cheap,
    trusted: cheap - 0.75,
  }));
  const { low, high } = correctedMean(sample, Array(65).fill(1));
  expect(low).toBeLessThan((99 * 0.25 - 0.25) / 100);
  expect(high).toBeGreaterThan(0.25);
});

test('a grader that says the same of every case adds nothing', () => {
  const trusted = [0.2, 0.9, 0.4, 0.7];
  const corrected = correctedMean(
    trusted.map((value) => ({ trusted: value, cheap: 0.1 })),
    [0.1, 0.1, 0.1],
  );
  expect(corrected).toEqual({ ...meanEstimate(trusted), n: 7 });
});
