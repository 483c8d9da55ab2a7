import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { identityOf } from '../../src/domain/identity';
import { Collection } from '../../src/storage/collection';
import { COLLECTIONS, travels } from '../../src/storage/collections';
import { mappings } from '../../src/storage/collections/cases';
import { migrated } from '../../src/storage/migrate';

const doses = new Collection({
  name: 'doses',
  schema: v.object({ milligrams: v.number() }),
  migrations: [(grams) => ({ grams }), ({ grams }) => ({ milligrams: grams * 1000 })],
});

test('a row of any version takes the steps that it lacks, in order', () => {
  const read = [doses.current(2), doses.current({ grams: 2 }, 2), doses.current({ milligrams: 2000 }, 3)];
  expect(read).toEqual(Array(3).fill({ milligrams: 2000 }));
  expect(doses.put('', 'a', { milligrams: 1, note: 'kept' })).toMatchObject({
    json: '{"milligrams":1,"note":"kept"}',
    version: 3,
  });
});

test('a newer or damaged row is refused, and its text is not quoted', () => {
  expect(() => doses.current({ milligrams: 1 }, 4)).toThrow(/newer Locum/);
  const message = /^A record is not laid out as Locum writes it \(doses, at milligrams\)\.$/;
  expect(() => doses.current({ milligrams: 'Mrs Okafor' }, 3)).toThrow(message);
  expect(() => doses.put('', 'a', { milligrams: NaN })).toThrow(message);
});

test('keys, approvals and this computer’s notes stay out of backups', () => {
  const staying = COLLECTIONS.map(({ name }) => name).filter((name) => !travels(name));
  expect(staying.sort()).toEqual([
    'approvals',
    'backups',
    'commands',
    'derived',
    'keys',
    'settings',
    'unfinished',
  ]);
  expect(new Set(COLLECTIONS.map(({ name }) => name)).size).toBe(COLLECTIONS.length);
});

test('a mapping under a hash of its headers moves to a random id, and yields to one that has its own', () => {
  const row = (id, value) =>
    migrated({ put: { parent: '', collection: 'mappings', id }, json: JSON.stringify(value), version: 1 });
  const [hashed, own] = [row('f'.repeat(64), ['[]', {}]), row('own', ['[]', {}, 'own'])];
  expect([hashed.put.id, own.put.id]).toEqual([expect.stringMatching(/^[\da-f-]{36}$/), 'own']);
  expect(mappings.read(hashed).savedAt).toBeLessThan(mappings.read(own).savedAt);
  expect(migrated(own)).toBe(own);
});

const RUBRIC = {
  ...{ kind: 'rubric', id: 'a', conversation: [{ role: 'user', content: 'Hi' }], tags: ['t'] },
  criteria: [{ text: 'Kind', points: 1, tags: [], critical: true, triage: true, guideline: 'G' }],
  physicianAnswer: 'Hello',
  judged: { answer: 'Yo', labels: [{ rater: 'r', met: false }] },
};
const TASKS = [
  { options: ['x', 'y'], expected: ['A'], several: true, unknown: true },
  { labels: ['x'], expected: ['x'], instruction: 'Do', meds: { task: 1, truth: 'x' } },
  { form: 'date', expected: 1, low: 0, high: 2, unit: 'd' },
  { references: ['x'], instruction: 'Do', examples: [{ input: 'i', output: 'o', task: 't' }] },
  { reference: 'x' },
];

test.each([RUBRIC, ...TASKS])('every field of a case enters its fingerprint, as released: %#', (item) => {
  expect(identityOf(item)).toBe(JSON.stringify(item));
});

test('neither a new field nor the order of fields changes a fingerprint', () => {
  const property = fc.property(fc.jsonValue(), (added) => {
    const grown = JSON.parse(JSON.stringify(RUBRIC), (_, part) =>
      part?.constructor === Object
        ? Object.fromEntries([...Object.entries(part), ['added', added]].reverse())
        : part,
    );
    expect(identityOf(grown)).toBe(identityOf(RUBRIC));
  });
  fc.assert(property, { seed: 1 });
});
