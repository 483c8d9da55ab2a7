import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, test as base } from './app.js';
import { fileWith, scratch } from './cli.js';

/**
 * The tiny model, kept to printable text: both servers choke on the broken UTF-8 that random weights write.
 * Its first tensor has a row of 68 bytes for each token, and a row of zeros is never among the likeliest.
 */
function printableModel() {
  const model = readFileSync(new URL('../../fixtures/tiny.gguf', import.meta.url));
  const lastName = 'blk.1.ffn_down.weight';
  const rows = Math.ceil((model.indexOf(lastName) + lastName.length + 32) / 32) * 32;
  // Token 2 ends a reply, and token 3 + n is the byte n.
  for (const [from, to] of [
    [0, 2],
    [3, 3 + 32],
    [3 + 127, 3 + 256],
  ])
    model.fill(0, rows + from * 68, rows + to * 68);
  return fileWith('tiny.gguf', model);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function whileServing(program, args, env, readyUrl, work) {
  if (spawnSync(program, ['--version'], { env }).error) {
    const reason = `${program} is not on PATH, so the test against it is skipped.`;
    console.warn(reason);
    base.skip(true, reason);
  }
  const child = spawn(program, args, { env, stdio: 'ignore' });
  try {
    await expect.poll(() => fetch(readyUrl).then(({ ok }) => ok, String), { timeout: 60_000 }).toBe(true);
    await work();
  } finally {
    child.kill();
  }
}

/** Serves a GGUF file under a name, behind a key, for as long as the work takes. */
export async function withLlamaServer(file, name, work) {
  const [port, key] = [await freePort(), 'ward-key'];
  const origin = `http://127.0.0.1:${port}`;
  const args = `--host 127.0.0.1 --port ${port} --alias ${name} --api-key ${key} -c 8192 -np 1 -t 1`;
  await whileServing('llama-server', [...args.split(' '), '-m', file], process.env, `${origin}/health`, () =>
    work({ origin, key }),
  );
}

/** Real servers with a model of random weights: it writes nonsense, but keeps to a schema. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  llamaServer: ({}, use) => withLlamaServer(printableModel(), 'tiny', use),
  // eslint-disable-next-line no-empty-pattern
  ollama: async ({}, use) => {
    const [origin, home] = [`http://127.0.0.1:${await freePort()}`, scratch()];
    const env = {
      ...process.env,
      HOME: home,
      OLLAMA_MODELS: home,
      OLLAMA_HOST: origin,
      OLLAMA_NO_CLOUD: '1',
    };
    await whileServing('ollama', ['serve'], env, origin, () => {
      const recipe = fileWith('Modelfile', `FROM ${printableModel()}\nPARAMETER num_thread 1\n`);
      execFileSync('ollama', ['create', 'tiny', '-f', recipe], { env, stdio: 'ignore' });
      return use({ origin });
    });
  },
});
