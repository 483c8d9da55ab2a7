import { spawn } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { findBrowser } from '../../dist-cli/find-browser.js';
import { fileWith, locum } from '../e2e/support/cli.js';

/** A browser for `--browser` that trusts this one self-signed certificate. */
function browserTrusting(certificate) {
  const key = new X509Certificate(certificate).publicKey.export({ type: 'spki', format: 'der' });
  const pin = createHash('sha256').update(key).digest('base64');
  const script = fileWith(
    'browser',
    `#!/bin/sh\nexec "${findBrowser()}" --ignore-certificate-errors-spki-list=${pin} "$@"\n`,
  );
  chmodSync(script, 0o755);
  return script;
}

/** Runs `use` against a simulated provider in a process of its own, so that it takes no time from the client. */
export async function withProvider(script, cases, flags, use) {
  const child = spawn(process.execPath, [script, '--cases', cases, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const { url, certificate } = JSON.parse(await once(child.stdout, 'data'));
    const ca = certificate && readFileSync(certificate);
    const browser = ca && browserTrusting(ca);
    const get = async (path) =>
      json((await once((ca ? https : http).get(new URL(path, url), { ca }), 'response'))[0]);
    const run = (models, more = [], env = {}) => {
      const named = [...models.flatMap((name) => ['--model', `${name}@${url}`]), '--grader', `grader@${url}`];
      return locum(['run', cases, ...named, ...(browser ? ['--browser', browser] : []), ...more], env);
    };
    return await use({ url, certificate, browser, get, run });
  } finally {
    child.kill();
  }
}
