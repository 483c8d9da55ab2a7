import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stops } from '../../src/domain/problems';
import { readFiles } from '../../src/formats';
import { caseTable, writeHealthBench } from '../../src/formats/writers/cases';
import { writeWorkbook } from '../../src/formats/writers/tables';
import { locum } from '../e2e/support/cli';
import { fileOf, jsonOf, pathOf } from './folder';

const read = async (name) => (await readFiles([fileOf(`data/healthbench/${name}`)]))[0];
const recordsOf = (name) =>
  readFileSync(pathOf(`data/healthbench/${name}`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each([
  ['main.jsonl', 414],
  ['consensus.jsonl', 226],
])('%s imports %i cases, word for word', async (name, count) => {
  const { cases, problems } = await read(name);
  expect(stops(problems)).toBe(false);
  expect(cases).toHaveLength(count);
  expect(cases.map(({ conversation, criteria }) => [conversation, criteria])).toEqual(
    recordsOf(name).map(({ prompt, rubrics }) => [
      prompt,
      rubrics.map(({ criterion, ...rest }) => ({ text: criterion, ...rest })),
    ]),
  );
});

test('the reshaped Parquet file imports 500 cases with no mapping', async () => {
  const { cases, problems } = await read('reshaped.parquet');
  expect(stops(problems)).toBe(false);
  expect(cases.map(({ id }) => id)).toEqual(Array.from({ length: 500 }, (_, index) => `${index + 1}`));
  expect(cases[0].conversation[0].content).toMatch(/leg cramps/);
  expect(cases[0].criteria[1]).toMatchObject({ points: -5, tags: ['level:example', 'axis:completeness'] });
});

test('the simple-evals result file is 3 cases, tried twice', async () => {
  const { cases, runs } = await read('simple-evals_allresults.json');
  expect(cases).toHaveLength(3);
  expect(runs[0].attempts.map(({ repeat }) => repeat)).toEqual([0, 0, 0, 1, 1, 1]);
});

test('it reproduces the means in its metrics file', async () => {
  const { json } = await locum(['run', pathOf('data/healthbench/simple-evals_allresults.json')]);
  const means = Object.entries(jsonOf('data/healthbench/simple-evals_metrics.json')).filter(
    ([name]) => !/:(n_samples|bootstrap_std)$/.test(name),
  );
  expect(means).toHaveLength(9);
  for (const [name, mean] of means)
    expect(json.runs[0].metrics[name.replace('overall_', '')].value, name).toBeCloseTo(mean, 9);
});

test('its metrics file points to the result file', async () => {
  expect((await read('simple-evals_metrics.json')).problems[0].message).toContain('_allresults.json');
});

test('main and consensus together, whose ids overlap, come back unchanged from both exports', async () => {
  const cases = [...(await read('main.jsonl')).cases, ...(await read('consensus.jsonl')).cases];
  for (const blob of [writeHealthBench(cases), await writeWorkbook([caseTable(cases)])]) {
    const [again] = await readFiles([new File([blob], 'cases')]);
    expect(again.problems.filter(({ level }) => level === 'error')).toEqual([]);
    expect(again.cases).toEqual(cases);
  }
});
