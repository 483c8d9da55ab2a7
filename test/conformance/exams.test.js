import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../../src/formats';
import { taskScorers } from '../../src/scorers/tasks';
import { letteredMenu } from '../../src/scorers/tasks/options';
import { exampleOf } from '../../src/scorers/tasks/prompt';
import { readOption } from '../../src/scorers/tasks/read-option';
import { judge, marksOf } from '../scorers/tasks/support.js';
import { fileOf, jsonOf, pathOf } from './folder.js';

const read = async (...names) => (await readFiles(names.map((name) => fileOf(`data/${name}`))))[0];

describe('public exam files', () => {
  test.each([
    [['medqa_4options_test.jsonl'], 'choice', 1273],
    [['medmcqa_dev.json'], 'choice', 4183],
    [['medxpertqa_sample.jsonl'], 'choice', 244],
    [['medcalc_sample.csv'], 'number', 297],
    [['ori_pqal.json'], 'label', 1000],
    [['ori_pqal.json', 'test_ground_truth.json'], 'label', 500],
    [['mmlu/anatomy_test.csv'], 'choice', 135],
    [['mmlu/clinical_knowledge_test.csv'], 'choice', 265],
    [['mmlu/college_biology_test.csv'], 'choice', 144],
    [['mmlu/college_medicine_test.csv'], 'choice', 173],
    [['mmlu/medical_genetics_test.csv'], 'choice', 100],
  ])('%s holds %s cases: %i, each right when answered with its key', async (names, kind, count) => {
    const { cases, problems } = await read(...names.map((name) => `exams/${name}`));
    expect(problems.filter(({ level }) => level === 'error')).toEqual([]);
    expect(cases.filter((item) => item.kind === kind)).toHaveLength(count);
    const missed = (reply) => cases.filter((item) => judge(item, reply(item)).score !== 1).map(reply);
    expect(missed((item) => exampleOf(item).output)).toEqual([]);
    expect(missed((item) => `Let me think.\n\nAnswer: ${exampleOf(item).output}`)).toEqual([]);
    if (kind !== 'choice') return;
    const withText = ({ expected: [key], options }) => `**${key}. ${options[key.charCodeAt(0) - 65]}**`;
    expect(missed(withText)).toEqual([]);
  });

  test('PubMedQA’s conclusions stay out of the prompt', async () => {
    const items = jsonOf('data/exams/ori_pqal.json');
    const { cases, problems } = await read('exams/ori_pqal.json');
    expect(problems.map(({ message }) => message).join()).toContain('not the 500-item test split');
    const leaks = (item) => taskScorers.label.ask(item, {})[0].content.includes(items[item.id].LONG_ANSWER);
    expect(cases.filter(leaks)).toEqual([]);
  });
});

test('overlap matches rouge-score and sacreBLEU', async () => {
  const { cases, runs } = await read('meds-bench/rationale_outputs.csv');
  expect(cases).toHaveLength(300);
  const marks = marksOf(
    cases,
    runs[0].attempts.map(({ answer }) => answer.text),
  );
  const { rows, corpus_bleu, corpus_chrf } = jsonOf('reference/text-overlap.json');
  for (const { row, ascii, bleu, ...rouge } of rows) {
    expect(marks[row].parts.sentence_bleu * 100).toBeCloseTo(bleu, 6);
    if (ascii) for (const name in rouge) expect(marks[row].parts[name]).toBeCloseTo(rouge[name], 6);
  }
  const pooled = (task) =>
    taskScorers.overlap.pool(
      marks.filter(({ tags }) => tags.includes(`task:${task}`)),
      1,
    );
  expect(pooled('task52').bleu.value * 100).toBeCloseTo(corpus_bleu, 6);
  for (const task in corpus_chrf) expect(pooled(task).chrf.value * 100).toBeCloseTo(corpus_chrf[task], 6);
});

test('multi-label figures match scikit-learn', () => {
  const { labels, truth, predicted, macro, micro } = jsonOf('reference/statistics.json').multi_label;
  const cases = truth.map((expected) => ({ kind: 'multilabel', labels, expected, tags: [] }));
  const marks = marksOf(
    cases,
    predicted.map((given) => given.join('; ') || 'none'),
  );
  const figures = taskScorers.multilabel.pool(marks, 1);
  ['precision', 'recall', 'f1'].forEach((rate, index) => {
    expect(figures[`macro_${rate}`].value).toBeCloseTo(macro[index], 6);
    expect(figures[`micro_${rate}`].value).toBeCloseTo(micro[index], 6);
  });
});

describe('real replies', () => {
  const readAll = (name) =>
    readFileSync(pathOf(`data/replies/${name}.jsonl`), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map((row) => ({
        ...row,
        read: readOption(row.reply, letteredMenu(Object.values(row.options))).given[0],
      }));
  const share = (rows, test) => rows.filter(test).length / rows.length;

  test('agree with the publisher’s parse on 99% of those that have one', () => {
    const rows = readAll('mmlu_pro_health').filter((row) => row.publisher_parse);
    expect(share(rows, (row) => row.read === row.publisher_parse)).toBeGreaterThanOrEqual(0.99);
  });

  test('hold an answer in 97% of MIRAGE’s', () => {
    expect(share(readAll('mirage'), (row) => row.read)).toBeGreaterThanOrEqual(0.97);
  });
});
