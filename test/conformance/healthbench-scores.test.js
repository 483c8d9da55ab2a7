import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileWith, jsonLines, locum } from '../e2e/support/cli.js';
import { jsonOf, pathOf } from './folder.js';

test.each(['main', 'consensus'])('the app gives simple-evals’ scores for %s.jsonl', async (name) => {
  const { examples, metrics } = jsonOf('reference/healthbench-scores.json')[name];
  const lines = readFileSync(pathOf(`data/healthbench/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  const graded = lines.map((line, index) => {
    const verdicts = examples[index].met.map((met) => ({ explanation: '', criteria_met: met }));
    return { ...JSON.parse(line), answers: [{ model: 'fixed', answer: 'An answer.', verdicts }] };
  });
  const { status, json } = await locum(['run', fileWith('graded.jsonl', jsonLines(graded))]);
  const [run] = json.runs;

  expect(status).toBe(0);
  expect(run.results.map(({ id }) => id)).toEqual(examples.map(({ prompt_id }) => prompt_id));
  run.results.forEach(({ score }, index) => expect(score).toBeCloseTo(examples[index].score, 9));
  const means = Object.keys(metrics).filter((key) => !/:(n_samples|bootstrap_std)$/.test(key));
  const ours = (key) => (key === 'overall_score' ? 'score' : key);
  expect(new Set(Object.keys(run.metrics))).toEqual(new Set(means.map(ours)));
  for (const key of means) {
    expect(run.metrics[ours(key)].value, key).toBeCloseTo(metrics[key], 9);
    expect(run.metrics[ours(key)].n, key).toBe(metrics[`${key}:n_samples`]);
  }
});
