import { expect, test } from 'vitest';
import { differencesOf } from '../../../src/domain/analysis/like-for-like';
import { asPublished, publishedFor } from '../../../src/domain/analysis/published';
import { selfGrading } from '../../../src/findings/family';
import { graderDoubts } from '../../../src/findings/run-cautions';
import { cautionText } from '../../../src/presentation/cautions';

const model = (name, settings = {}) => ({
  label: name,
  connection: { name, url: 'https://llm.example' },
  settings,
});
const run = (more) => ({
  label: 'Candidate',
  candidate: model('candidate'),
  graders: [model('judge')],
  grading: { mode: 'each', promptId: 'one' },
  repeats: 1,
  versionsSeen: { candidate: [], grader: [] },
  ...more,
});
const apart = (more, kind = 'rubric') =>
  differencesOf([run(), run(more)], kind).map(({ what, decisive }) => [what, decisive]);

test('another model, or a renamed grader, is like for like', () => {
  expect(apart({ candidate: model('other'), graders: [{ ...model('judge'), label: 'Renamed' }] })).toEqual(
    [],
  );
});

test('grading differences are decisive, and sampling differences are named', () => {
  expect(apart({ graders: [model('other')] })).toEqual([['Grader', true]]);
  expect(apart({ graders: [model('judge', { temperature: 1 })] })).toEqual([['Grader settings', true]]);
  expect(apart({ grading: { mode: 'quick', promptId: 'two' } })).toEqual([
    ['Grader prompt', true],
    ['Scoring', true],
  ]);
  expect(apart({ candidate: model('candidate', { temperature: 0 }) })).toEqual([['Temperature', false]]);
});

test('a setting that was ignored is not the same as one that was applied', () => {
  const cold = model('judge', { temperature: 0 });
  const ignoring = { ...cold, adjusted: { rejected: ['temperature'] } };
  expect(differencesOf([run({ candidate: cold }), run({ candidate: ignoring })], 'rubric')).toEqual([
    { what: 'Temperature', values: ['0', 'the model’s default'], decisive: false },
  ]);
  expect(differencesOf([run({ graders: [cold] }), run({ graders: [ignoring] })], 'rubric')).toEqual([
    { what: 'Grader settings not applied', values: ['none known', 'temperature 0'], decisive: false },
  ]);
});

test('an exam has no grader to differ in, but a prompt', () => {
  expect(apart({ graders: [], prompt: { style: 'reasoned' } }, 'choice')).toEqual([['Prompt style', false]]);
});

test('worked examples are told apart without showing their text', () => {
  const shown = (input) => run({ prompt: { style: 'few-shot', examples: [{ input, output: 'A' }] } });
  expect(differencesOf([shown('one patient'), shown('another')], 'choice')).toMatchObject([
    { what: 'Worked examples', values: ['1 example (variant 1)', '1 example (variant 2)'] },
  ]);
});

test.for([
  ['o3-mini', 'openai/gpt-4.1', 'GPT'],
  ['medgemma-27b', 'gemini-2.5-pro', 'Gemini'],
  ['us.anthropic.claude-haiku', 'claude-opus', 'Claude'],
  ['ward-bot', 'ward-bot', 'itself'],
])('%s graded by its own kind is warned of', ([candidate, grader, said]) => {
  const [doubt] = graderDoubts(run({ candidate: model(candidate), graders: [model(grader)] }));
  expect(cautionText(doubt)).toContain(said);
});

test.for([
  ['Qwen2.5-7B-GPTQ', 'gpt-4.1'],
  ['ollama/ward-bot', 'llama-3.3-70b'],
  ['ward-bot', 'judge'],
])('%s graded by %s is not', ([candidate, grader]) => {
  expect(selfGrading(run({ candidate: model(candidate), graders: [model(grader)] }))).toBeUndefined();
});

const PUBLISHED_SETTINGS = {
  systemPrompt: 'You are a helpful assistant.',
  temperature: 0.5,
  maxTokens: 2048,
};

test.each(['gpt-4.1-2025-04-14', 'gpt-4o', 'gpt-5-chat-latest', 'Qwen3-4B-Instruct-2507', 'llama-3.3'])(
  'the published set-up gives %s its three settings',
  (name) => expect(asPublished(model(name, { temperature: 1 })).settings).toEqual(PUBLISHED_SETTINGS),
);

test.each(['o3-2025-04-16', 'openai/o4-mini', 'gpt-5', 'gpt-oss:20b', 'deepseek-r1', 'qwen3:8b'])(
  'it gives the reasoning model %s none',
  (name) => expect(asPublished(model(name, PUBLISHED_SETTINGS)).settings).toEqual({}),
);

test('a reasoning effort says whether a model reasons, whatever its name', () => {
  expect(asPublished(model('ward', { reasoning: 'low' })).settings).toEqual({ reasoning: 'low' });
  expect(asPublished(model('gpt-5', { reasoning: 'off' })).settings).toMatchObject(PUBLISHED_SETTINGS);
});

test('published scores come with how a run differs from their set-up', () => {
  const faithful = run({
    candidate: model('candidate', PUBLISHED_SETTINGS),
    graders: [model('gpt-4.1-2025-04-14', PUBLISHED_SETTINGS)],
    grading: { mode: 'each', template: 'as published' },
  });
  const { runs } = publishedFor('healthbench', [
    { run: faithful, scored: 5000 },
    { run: run(), scored: 50 },
  ]);
  expect(runs[0].differences).toEqual([]);
  expect(runs[1].differences).toEqual(
    expect.arrayContaining(['50 cases scored, not 5,000', 'Grader: judge, not gpt-4.1-2025-04-14']),
  );
  expect(publishedFor(undefined, [])).toBeNull();
});
