import { expect, test } from 'vitest';
import { readFiles } from '../../src/formats';
import { fileOf } from './folder';

test.each([
  ['main.jsonl', 414],
  ['consensus.jsonl', 226],
])('%s imports %i cases', async (name, count) => {
  const [read] = await readFiles([fileOf(`data/healthbench/${name}`)]);
  expect(read.problems).toEqual([]);
  expect(read.cases).toHaveLength(count);
});
