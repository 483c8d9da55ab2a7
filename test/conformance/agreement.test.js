import { expect, test } from 'vitest';
import { freeKappa, kappa, pairsWithin, tableOf } from '../../src/stats/agreement';
import { agreementOf, byTag, graderF1, raterF1s } from '../../src/stats/agreement-card';
import { jsonOf } from './folder';

const reference = jsonOf('reference/grader-agreement.json');
const { cohen_kappa: two, multi_rater_kappa: many } = jsonOf('reference/statistics.json');
const near = (value) => expect.closeTo(value, 9);

const items = reference.rows.map((row, position) => ({
  position,
  points: 1,
  tags: [row.category],
  grader: row.grader,
  labels: row.binary_labels.map((met, n) => ({ met, rater: row.anonymized_physician_ids[n] })),
}));

test('the grader’s macro F1, overall and by category', () => {
  const found = [['', items], ...byTag(items).map(([tag, own]) => [`${tag}: `, own])].map(([prefix, own]) => [
    `${prefix}pairwise_model_f1_balanced`,
    graderF1(own).value,
  ]);
  const wanted = Object.entries(reference.grader).filter(([name]) => name.endsWith('f1_balanced'));
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(wanted.map(([name, f1]) => [name, near(f1)])));
});

test('the shares that the grader contradicted are one less its recalls', () => {
  const { passedFailures, failedPasses } = agreementOf(items);
  expect(1 - passedFailures.value).toEqual(near(reference.grader.pairwise_model_recall_neg));
  expect(1 - failedPasses.value).toEqual(near(reference.grader.pairwise_model_recall_pos));
});

test('each physician against the others', () => {
  expect(Object.fromEntries(raterF1s(items).map(([rater, f1]) => [rater, f1.value]))).toEqual(
    Object.fromEntries(Object.entries(reference.rater_f1_balanced).map(([rater, f1]) => [rater, near(f1)])),
  );
});

test('Cohen’s kappa', () => {
  const pairs = two.a.map((label, n) => [label, two.b[n]]);
  expect(kappa(tableOf(pairs, 2))).toEqual(near(two.kappa));
});

test('Fleiss’s and Randolph’s kappas', () => {
  const labels = many.counts.map((counts) => counts.flatMap((times, label) => Array(times).fill(label)));
  const table = tableOf(labels.flatMap(pairsWithin), 3);
  expect([kappa(table), freeKappa(table)]).toEqual([near(many.fleiss), near(many.randolph)]);
});
