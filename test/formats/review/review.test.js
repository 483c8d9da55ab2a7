import { expect, test } from 'vitest';
import { readFiles } from '../../../src/formats';
import { linesOf, readReviewFile } from '../../../src/formats/review/pack';
import { Collection } from '../../../src/storage/collection';
import { reviewRaters, reviewRatings, reviewSheets } from '../../../src/storage/collections/reviews';

const row = {
  prompt: [{ role: 'user', content: 'Is a cough serious?' }],
  completion: 'It depends.',
  rubric: 'Asks how long it has lasted.',
  category: 'cluster:context_seeking_not-enough-context_context_seeking',
  binary_labels: [true, false],
  anonymized_physician_ids: ['a', 'b'],
};
const read = async (...rows) =>
  (await readFiles([new File([rows.map((each) => JSON.stringify(each)).join('\n')], 'meta.jsonl')]))[0];

test('a meta-evaluation row is a case, its labels and an answer to grade', async () => {
  const { cases, runs, problems } = await read(row, { ...row, completion: '', binary_labels: ['false', 1] });
  expect(problems).toEqual([]);
  expect(cases[0].tags).toEqual([
    'theme:context_seeking',
    'category:context_seeking_not-enough-context_context_seeking',
  ]);
  expect(cases.map(({ judged }) => judged.labels.map(({ met }) => met))).toEqual([
    [true, false],
    [false, true],
  ]);
  expect(runs[0].attempts.map(({ position, answer }) => [position, answer.text])).toEqual([
    [0, 'It depends.'],
    [1, ''],
  ]);
});

test.for([
  [{ binary_labels: [true] }, 'has 1 and'],
  [{ binary_labels: [true, null] }, 'Label 2 is missing'],
  [{ binary_labels: [true, 'maybe'] }, 'Label 2 should be yes or no'],
  [{ completion: null }, '“completion” is missing'],
])('a faulty row is named: %j', async ([fault, message]) => {
  expect(await read(row, { ...row, ...fault })).toMatchObject({
    cases: [],
    problems: [{ at: 2, message: expect.stringContaining(message) }],
  });
});

const PARTS = { sheets: reviewSheets, raters: reviewRaters, ratings: reviewRatings };

const pack = {
  ...{ format: 'locum-review-pack', review: crypto.randomUUID(), createdAt: 1, form: 'harm', share: 0 },
  rows: [{ item: 3, sheet: { conversation: row.prompt, answers: ['Two\nlines'] } }],
};

test('a pack reads back as it was written', async () => {
  expect(await readReviewFile(linesOf(pack, PARTS), PARTS)).toEqual(pack);
});

test.for([
  [['{"format":"locum-backup","version":1}'], /not a review pack/],
  [linesOf({ ...pack, version: 2 }, PARTS), /newer version/],
  [linesOf(pack, { ...PARTS, sheets: { version: 2 } }), /newer version/],
  [linesOf({ ...pack, form: 'constructor' }, PARTS), /not laid out/],
  [[...linesOf(pack, PARTS), '{"item":'], /not laid out/],
  [[], /not laid out/],
])('another file is refused: %#', async ([lines, message]) => {
  await expect(readReviewFile(lines, PARTS)).rejects.toThrow(message);
});

test('a pack’s rows go through the migrations of stored ones', async () => {
  const shouted = ({ item, sheet }) => ({ item, sheet: { ...sheet, answers: ['TWO'] } });
  const sheets = new Collection({ ...reviewSheets.definition, migrations: [shouted] });
  const { rows } = await readReviewFile(linesOf(pack, PARTS), { ...PARTS, sheets });
  expect(rows).toEqual(pack.rows.map(shouted));
});
