import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { compare } from '../../src/stats/comparison';
import { ALPHA, meanEstimate } from '../../src/stats/intervals';
import { pairedTest } from '../../src/stats/paired';
import { seeded } from '../../src/stats/random';
import { marksOf } from './marks';
import { populate, WORLDS } from './worlds';

const worlds = Object.values(WORLDS).map((world, index) => populate(world, index + 1));
const covers = ({ low, high }, truth) => low <= truth && truth <= high;
const shares = (figures) => figures.map((share) => (share * 100).toFixed(1)).join(', ');

/** For each world, the share of studies in which each thing came true. */
function simulate(studies, study) {
  const results = worlds.map((world) => Array.from({ length: studies }, () => study(world)));
  return (name) => results.map((each) => mean(each.map((result) => Number(result[name]))));
}

const DESIGNS = [30, 100, 1000].flatMap((cases) => [1, 3].map((tries) => ({ cases, tries })));

test.for(DESIGNS)(
  'intervals and winners are honest at $cases cases and $tries tries',
  async (design, { annotate }) => {
    const share = simulate(design.cases < 1000 ? 2000 : 400, ({ sample, base, equal, better }) => {
      const cases = sample(design.cases);
      const [a, b, c] = [base, equal, better].map((model) => model.scores(cases, design.tries));
      return {
        score: covers(meanEstimate(a), base.truth),
        difference: covers(pairedTest(a, c).difference, better.truth - base.truth),
        winner: pairedTest(a, b).p < ALPHA,
      };
    });
    for (const name of ['score', 'difference', 'winner'])
      await annotate(`${name}: ${shares([mean(share(name))])}% (by world: ${shares(share(name))})`);
    for (const name of ['score', 'difference']) {
      expect(mean(share(name))).toBeGreaterThanOrEqual(0.93);
      expect(mean(share(name))).toBeLessThanOrEqual(0.98);
    }
    expect(mean(share('winner'))).toBeLessThanOrEqual(0.06);
  },
);

test('four equal models seldom get any winner, overall or on any of five themes', async ({ annotate }) => {
  const share = simulate(300, ({ sample, base, equal }) => {
    const cases = sample(100);
    const { pairs } = compare(
      [base, equal, base, equal].map((model, id) => ({
        id,
        label: `Model ${id}`,
        marks: marksOf(model.scores(cases, 1), (position) => ({ tags: [`theme:${position % 5}`] })),
      })),
    );
    return {
      overall: pairs.some(({ better }) => better),
      theme: pairs.some(({ breakdown }) => breakdown.some(({ better }) => better)),
    };
  });
  for (const name of ['overall', 'theme']) {
    await annotate(`${name}: ${shares([mean(share(name))])}%`);
    expect(mean(share(name))).toBeLessThanOrEqual(0.06);
  }
});

test('quick grading that is lenient to one of two equal models seldom makes it a winner', async ({
  annotate,
}) => {
  const AUDITED = 30;
  const random = seeded(1);
  const share = simulate(300, ({ sample, base, equal }) => {
    const cases = sample(200);
    const entrant = (model, lenience) => {
      const exact = model.scores(cases, 1);
      const quick = exact.map((score) => (random() < lenience ? (score + 1) / 2 : score));
      const marks = marksOf(
        exact.map((score, position) => (position < AUDITED ? score : quick[position])),
        (position) => ({ quick: { score: quick[position], parts: {}, audited: position < AUDITED } }),
      );
      return { id: lenience, label: '', marks };
    };
    return { winner: compare([entrant(base, 0.1), entrant(equal, 0.4)]).pairs[0].better !== null };
  });
  await annotate(`winner: ${shares([mean(share('winner'))])}% (by world: ${shares(share('winner'))})`);
  expect(mean(share('winner'))).toBeLessThanOrEqual(0.06);
});
