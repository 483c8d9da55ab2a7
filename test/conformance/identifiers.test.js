import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findIdentifiers } from '../../src/domain/identifiers';
import { pathOf } from './folder';

test('the identifier check seldom fires on HealthBench, which has no real patients', () => {
  const lines = readFileSync(pathOf('data/healthbench/main.jsonl'), 'utf8').trim().split('\n');
  const alarms = lines.map(JSON.parse).map(({ prompt, rubrics, ideal_completions_data: ideal }) => {
    const texts = [
      ...prompt.map(({ content }) => content),
      ...rubrics.map(({ criterion }) => criterion),
      ideal?.ideal_completion ?? '',
    ];
    return findIdentifiers(texts).flatMap((hits, n) =>
      hits.map(({ kind, start, end }) => `${kind}: ${texts[n].slice(start, end)}`),
    );
  });
  const flagged = alarms.filter((found) => found.length > 0);
  console.log(`${flagged.flat().length} alarms in ${flagged.length} of ${lines.length} cases`);
  console.log(flagged.map((found) => found.join('; ')).join('\n'));
  expect(flagged.length / lines.length).toBeLessThan(0.05);
});
