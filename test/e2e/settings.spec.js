import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, expect, modelAt, open } from './support/app.js';
import { restCases } from './support/cases.js';
import { jsonLines, locum, scratch } from './support/cli.js';
import { graded } from './support/provider.js';
import { test } from './support/servers.js';

const NO_TEMPERATURE = 'does not accept a temperature, so that setting was not applied.';

test('the test, the run and the report state no ignored setting as applied', async ({ page, provider }) => {
  const server = await provider();
  await open(page, '/models/new/openai-compatible');
  await page.getByLabel('Address', { exact: true }).fill(server.url);
  await page.getByLabel('Model', { exact: true }).fill('gemini-3.7-flash');
  await page.getByText('Settings', { exact: true }).click();
  await page.getByLabel('Temperature').fill('0');
  await page.getByLabel('Reasoning effort').selectOption('off');
  await page.getByRole('button', { name: 'Test the connection' }).click();
  await expect(page.getByText(NO_TEMPERATURE)).toBeVisible();
  await expect(page.getByText('Locum asked for its least, low.')).toBeVisible();

  const report = join(scratch(), 'report.html');
  const { json } = await locum([
    ...['run', restCases(2), '--model', `gemini-3.7-flash@${server.url}`, '--grader', `grader@${server.url}`],
    ...['--model-option', 'temperature=0', '--model-option', 'reasoning=off', '--report', report],
  ]);
  expect(json.runs[0].notes).toContain(`gemini-3.7-flash ${NO_TEMPERATURE}`);
  await page.setContent(readFileSync(report, 'utf8'));
  await expect(page.locator('body')).toContainText(
    'temperature left to the model, reasoning low (not applied: temperature 0, reasoning off)',
  );
});

test('a run through batch files gets past a rejected setting, with no live call', async ({ provider }) => {
  const [server, folder, results] = [await provider(), scratch(), join(scratch(), 'results.jsonl')];
  const command = [
    ...['run', restCases(3), '--model', `ward@${server.url}`, '--grader', `o3@${server.url}`],
    ...['--model-option', 'temperature=0', '--grader-option', 'temperature=0'],
    ...['--public', '--profile', scratch(), '--batch', folder],
  ];
  const responseTo = (body) => {
    const content = graded(body.messages.at(-1).content) ?? 'Please rest.';
    return 'temperature' in body
      ? { status_code: 400, body: { error: { message: "Unsupported parameter: 'temperature'." } } }
      : { status_code: 200, body: { choices: [{ message: { content }, finish_reason: 'stop' }] } };
  };
  const exchange = (name) => {
    const lines = readFileSync(join(folder, name), 'utf8').trim().split('\n').map(JSON.parse);
    writeFileSync(
      results,
      jsonLines(lines.map(({ custom_id, body }) => ({ custom_id, response: responseTo(body) }))),
    );
    return locum([...command, '--results', results]);
  };

  await locum(command);
  expect((await exchange('locum-answers-1.jsonl')).stderr).toContain('3 failed');
  await exchange('locum-answers-1.jsonl');
  const { status, json } = await exchange('locum-verdicts-1.jsonl');
  expect(status).toBe(0);
  expect(json.runs[0].metrics.score).toMatchObject({ value: 0.6, n: 3 });
  expect(json.runs[0].notes).toEqual([`ward ${NO_TEMPERATURE}`, `o3 ${NO_TEMPERATURE}`]);
  expect(server.requests).toEqual([]);
});

test.describe('llama-server', () => {
  async function replyAt(page, { origin, key }, reasoning) {
    const model = modelAt({ url: origin }, 'tiny', { settings: { reasoning, maxTokens: 1 } });
    return (await call(page, 'models.test', { model, key })).result.reply;
  }

  test('says so when its template has no levels of reasoning', async ({ page, llamaServer }) => {
    await open(page);
    expect((await replyAt(page, llamaServer, 'high')).rejected).toEqual(['reasoning']);
  });

  test.describe('with a template that has them', () => {
    test.beforeAll(() => {
      process.env.LLAMA_ARG_CHAT_TEMPLATE = `{% for m in messages %}{{ m.content }}{% endfor %}:{{ reasoning_effort | default('') }}{% if enable_thinking is defined and not enable_thinking %}no{% endif %}`;
    });
    test.afterAll(() => delete process.env.LLAMA_ARG_CHAT_TEMPLATE);

    test('is told the level', async ({ page, llamaServer }) => {
      await open(page);
      const [low, medium] = [
        await replyAt(page, llamaServer, 'low'),
        await replyAt(page, llamaServer, 'medium'),
      ];
      // The model's tokens are single bytes.
      expect(medium.usage.input - low.usage.input).toBe('medium'.length - 'low'.length);
      expect(medium.rejected).toBeUndefined();
      expect((await replyAt(page, llamaServer, 'off')).usage.input - low.usage.input).toBe(
        'no'.length - 'low'.length,
      );
    });
  });
});
