import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

/** Stored data belongs to the origin, so the port must stay the same from day to day. */
export const DEFAULT_PORT = 7420;

const APP = fileURLToPath(new URL('../dist', import.meta.url));

const HEADERS = {
  // These two give on-device models their threads.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
  'Content-Security-Policy': "frame-ancestors 'self'",
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

/** Serves the built app's files, and nothing else, to this computer alone. */
export async function serve(port: number): Promise<Server> {
  const files = sirv(APP, { etag: true });
  const server = createServer((request, response) => {
    // Another site could point its own name at this address.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
      return response.writeHead(403).end();
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    // A service worker cannot start from a frame as the others do, so only a header can confine it.
    if (request.url === '/service.js') response.setHeader('Content-Security-Policy', "default-src 'self'");
    files(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${port} is in use. If Locum is running already, open http://127.0.0.1:${port}/`);
  });
  return server;
}
