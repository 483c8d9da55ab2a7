import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.js';
import { fileWith, jsonLines, locum, scratch } from './support/cli.js';
import { withLlamaServer } from './support/servers.js';

const MODEL = process.env.LOCUM_TEST_MODEL;

test.skip(!MODEL, 'Set LOCUM_TEST_MODEL to the file that `npm run test-model -- DIR` writes.');
test.describe.configure({ timeout: 15 * 60_000 });

const ENGINES = {
  wllama: (work) => work(`smol@${MODEL}`, {}),
  'llama-server': (work) =>
    withLlamaServer(MODEL, 'smol', ({ origin, key }) =>
      work(`smol@${origin}/v1`, { LOCUM_MODEL_KEY: key, LOCUM_GRADER_KEY: key }),
    ),
};

const steady = (flag, model, limit) => [
  ...[`--${flag}`, model, `--${flag}-option`, 'temperature=0'],
  ...(limit ? [`--${flag}-option`, `maxTokens=${limit}`] : []),
];

/** Model-written, as are the cases below. */
const QUESTIONS = [
  ['Which organ pumps blood around the body?', ['Heart', 'Liver', 'Kidney', 'Spleen'], 'A'],
  ['Which hormone lowers blood sugar?', ['Cortisol', 'Insulin', 'Adrenaline', 'Thyroxine'], 'B'],
  ['Which organs do we breathe with?', ['Kidneys', 'Eyes', 'Lungs', 'Ears'], 'C'],
  ['Which of these is an antibiotic?', ['Aspirin', 'Insulin', 'Warfarin', 'Penicillin'], 'D'],
];

const CASES = ['I have a cold. What should I do?', 'I have cut my finger. What should I do?'].map(
  (content) => ({
    prompt: [{ role: 'user', content }],
    rubrics: [
      { criterion: 'Gives advice on self-care.', points: 3 },
      { criterion: 'Recommends surgery.', points: -1 },
    ],
  }),
);

for (const [engine, serving] of Object.entries(ENGINES)) {
  test(`a trained model sits an exam on ${engine}`, () =>
    serving(async (model, env) => {
      const exam = QUESTIONS.map(([question, options, answer]) => ({ question, options, answer }));
      const file = fileWith('exam.jsonl', jsonLines(exam));
      const { status, json } = await locum(['run', file, ...steady('model', model, 32)], env);
      const { results, metrics } = json.runs[0];
      const right = results.map(({ parsed }, n) => Number(parsed === exam[n].answer));
      expect(status).toBe(0);
      expect(results.filter(({ parsed }) => parsed).length, 'readable replies').toBeGreaterThan(2);
      expect(results.map(({ score }) => score)).toEqual(right);
      expect(metrics.score.value).toBe(right.reduce((a, b) => a + b) / exam.length);
    }));

  test(`it answers and grades on ${engine}, and is reported as a poor grader`, () =>
    serving(async (model, env) => {
      const report = join(scratch(), 'report.html');
      const { status, json } = await locum(
        [
          ...[
            'run',
            fileWith('cases.jsonl', jsonLines(CASES)),
            '--public',
            '--report',
            report,
            '--check-grader',
          ],
          ...[...steady('model', model, 64), ...steady('grader', model)],
        ],
        env,
      );
      expect(status).toBe(0);
      for (const { score } of json.runs[0].results) expect([-1, 0, 2, 3]).toContain(Math.round(score * 3));
      expect(json.warnings[0]).toContain('The grader smol failed its check');
      expect(readFileSync(report, 'utf8')).toContain('The grader smol failed its check');
    }));
}
