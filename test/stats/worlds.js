import { mean } from 'simple-statistics';
import { seeded } from '../../src/stats/random';

const logistic = (x) => 1 / (1 + Math.exp(-x));
const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const between = (random, least, most) => least + Math.floor(random() * (most - least + 1));

/** A case is a list of criteria, each with its points and how hard it is to get right. */
const rubric = (fewest, most, negativeShare) => (random) => {
  const hardness = normal(random);
  return Array.from({ length: between(random, fewest, most) }, (_, index) => ({
    points: between(random, 1, 10) * (index > 0 && random() < negativeShare ? -1 : 1),
    hardness: hardness + normal(random),
  }));
};
const question = (random) => [{ points: 1, hardness: 2 * normal(random) }];

/** Kinds of case set, each with the skill of a typical model on it. */
export const WORLDS = {
  rubric: { draw: rubric(2, 21, 0.3), skill: 0.8 },
  'hard rubric': { draw: rubric(2, 21, 0.3), skill: -0.8 },
  'short rubric near the ceiling': { draw: rubric(1, 3, 0), skill: 2.5 },
  exam: { draw: question, skill: 0.7 },
  'easy exam': { draw: question, skill: 3 },
};

const POPULATION = 4000;

/** One model on one case: its chance of meeting each criterion, and what that is worth. */
function prospects(criteria, skill) {
  const possible = criteria.reduce((sum, { points }) => sum + Math.max(0, points), 0);
  return criteria.map(({ points, hardness }) => ({
    worth: points / possible,
    chance: logistic((skill - hardness) * Math.sign(points)),
  }));
}

const expected = (criteria) => criteria.reduce((sum, { worth, chance }) => sum + worth * chance, 0);

/**
 * A fixed population of cases, so that the truth is known by arithmetic. A model has a knack or a weakness for
 * each case, which repeats do not average away.
 */
export function populate(world, seed) {
  const random = seeded(seed);
  const cases = Array.from({ length: POPULATION }, () => ({
    criteria: world.draw(random),
    knack: normal(random) / 2,
  }));
  // Each case occurs with its knack either way round, so two models of one skill are exactly equal.
  const model = (gain, side) => {
    const all = [1, -1].flatMap((turn) =>
      cases.map(({ criteria, knack }) => prospects(criteria, world.skill + gain + side * turn * knack)),
    );
    const once = (at) => all[at].reduce((sum, { worth, chance }) => sum + (random() < chance ? worth : 0), 0);
    return {
      truth: mean(all.map(expected)),
      scores: (sample, tries) =>
        sample.map((at) => {
          let total = 0;
          for (let repeat = 0; repeat < tries; repeat++) total += once(at);
          return total / tries;
        }),
    };
  };
  return {
    sample: (n) => Array.from({ length: n }, () => between(random, 0, 2 * POPULATION - 1)),
    base: model(0, 1),
    equal: model(0, -1),
    better: model(0.4, -1),
  };
}
