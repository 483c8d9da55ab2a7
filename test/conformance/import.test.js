import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFiles } from '../../src/formats';
import { caseTable, writeHealthBench } from '../../src/formats/writers/cases';
import { writeWorkbook } from '../../src/formats/writers/tables';
import { fileOf, pathOf } from './folder';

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
  expect(problems).toEqual([]);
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
  expect(problems).toEqual([]);
  expect(cases.map(({ id }) => id)).toEqual(Array.from({ length: 500 }, (_, index) => `${index + 1}`));
  expect(cases[0].conversation[0].content).toMatch(/leg cramps/);
  expect(cases[0].criteria[1]).toMatchObject({ points: -5, tags: ['level:example', 'axis:completeness'] });
});

test('the simple-evals result file is 3 cases, tried twice', async () => {
  const { cases, runs } = await read('simple-evals_allresults.json');
  expect(cases).toHaveLength(3);
  expect(runs[0].attempts.map(({ repeat }) => repeat)).toEqual([0, 0, 0, 1, 1, 1]);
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
