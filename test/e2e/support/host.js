import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { scratch } from './cli.js';

/** A plain static host with a copy of the app under a sub-path, as an IT department might set up. */
export async function host(setHeaders) {
  const folder = scratch();
  const app = join(folder, 'tools/locum');
  cpSync('dist', app, { recursive: true });
  const server = createServer(sirv(folder, { dev: true, setHeaders }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.closeAllConnections();
    server.close();
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: `http://127.0.0.1:${server.address().port}/tools/locum/`, app, stop };
}
