import { once } from 'node:events';
import { get } from 'node:http';
import { serve } from '../../dist-cli/serve.js';
import { expect, test } from './support/app.js';

test('the local server binds to loopback, and serves only the app’s files', async () => {
  const server = await serve(0);
  const { address, port } = server.address();
  async function statusOf(path, headers) {
    const [response] = await once(get({ host: address, port, path, headers, agent: false }), 'response');
    return response.resume().statusCode;
  }
  expect(address).toBe('127.0.0.1');
  for (const path of ['/', '/policy.json']) expect(await statusOf(path)).toBe(200);
  for (const path of ['/package.json', '/../package.json', '/%2e%2e/package.json', '/assets/']) {
    expect(await statusOf(path)).toBe(404);
  }
  expect(await statusOf('/', { host: 'other.example' })).toBe(403);
  server.close();
});
