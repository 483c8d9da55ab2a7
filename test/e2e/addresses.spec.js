import { originRefusal } from '../../src/domain/address.ts';
import { call, expect, modelAt, open, test } from './support/app.js';
import { restCases } from './support/cases.js';
import { locum, scratch } from './support/cli.js';

test('the hosts that are taken are those that the browser can write in a policy', async ({ page }) => {
  const hosts = [
    'localhost',
    '127.0.0.1',
    'a-b.test',
    'a.test.',
    'xn--bcher-kva.test',
    '[::1]',
    'a_b.test',
    'a..test',
  ];
  const origins = hosts.map((host) => `http://${host}:8080`);
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.setContent(
    `<meta http-equiv="Content-Security-Policy" content="connect-src ${origins.join(' ')}">`,
  );
  const invalid = () => origins.filter((origin) => complaints.some((text) => text.includes(`'${origin}'`)));
  await expect.poll(invalid).toEqual(origins.filter(originRefusal));
});

test('a stored model at [::1] says what to type, and works once that is typed', async ({
  page,
  provider,
}) => {
  const server = await provider();
  const at = (host) => server.url.replace('127.0.0.1', host);
  const model = modelAt({ url: at('[::1]') }, 'candidate');
  await open(page, '/models');
  await call(page, 'models.save', model);
  await expect(call(page, 'models.test', { model, key: '' })).rejects.toThrow('Use localhost in its place');

  await page.getByRole('link', { name: 'candidate', exact: true }).click();
  await expect(page.getByText('Use localhost in its place')).toBeVisible();
  await page.getByLabel('Address', { exact: true }).fill(at('localhost'));
  await expect(page.getByText('Use localhost in its place')).toBeHidden();
  await page.getByRole('button', { name: 'Test the connection' }).click();
  await expect(page.getByText('It works.')).toBeVisible();
});

test('the command line turns such a host down, unless its calls go in batch files', async () => {
  const models = ['--model', 'a@http://gpu_1.test/v1', '--grader', 'b@http://gpu_1.test/v1'];
  const command = ['run', restCases(1), '--public', ...models];
  expect(await locum(command)).toMatchObject({ status: 1, stderr: expect.stringContaining('IPv4 address') });
  const { stderr } = await locum([...command, '--profile', scratch(), '--batch', scratch()]);
  expect(stderr).toContain('locum-answers-1.jsonl');
});
