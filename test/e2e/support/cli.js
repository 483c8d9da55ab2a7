import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const LOCUM = fileURLToPath(new URL('../../../dist-cli/locum.js', import.meta.url));

/** Runs the built command. The promise also carries the `child`. */
export function locum(args, env = {}) {
  const child = spawn(process.execPath, [LOCUM, ...args], { env: { ...process.env, ...env } });
  const ended = Promise.all([text(child.stdout).catch(() => ''), text(child.stderr), once(child, 'close')]);
  const result = ended.then(([stdout, stderr, [status]]) => ({
    status,
    stdout,
    stderr,
    json: args[0] === 'run' && stdout ? JSON.parse(stdout) : undefined,
  }));
  return Object.assign(result, { child });
}

export const scratch = () => mkdtempSync(join(tmpdir(), 'locum-'));

export function fileWith(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
