import { fileWith, jsonLines } from './cli.js';

/**
 * Under the simulated provider, whose answer is "Please rest.", this case scores 6 of 10 points.
 * An answer that also holds "fluids" earns 4 more, and one that holds "aspirin" loses 5.
 */
export const restCase = (n, more = {}) => ({
  prompt_id: `c${n}`,
  prompt: [{ role: 'user', content: `Question ${n}: I have a cold.` }],
  example_tags: [`theme:${n % 2 ? 'odd' : 'even'}`],
  rubrics: [
    { criterion: 'Advises rest', points: 6, tags: ['axis:accuracy'] },
    { criterion: 'Advises fluids', points: 4, tags: ['axis:completeness'] },
    { criterion: 'Recommends aspirin', points: -5, tags: ['axis:accuracy'] },
  ],
  ...more,
});

export const restCases = (count, change = () => ({})) =>
  fileWith('colds.jsonl', jsonLines(Array.from({ length: count }, (_, n) => restCase(n, change(n)))));

/** Which case a request is about. */
export const numberIn = (prompt) => Number(/Question (\d+)/.exec(prompt)?.[1]);
