import { isLoopback } from '../../domain/model';
import { presetOf } from '../../domain/presets';
import type { Failure, Target } from '../../domain/provider';

const PROBE_MS = 5000;
const PRIVATE_HOST = /^(10(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|.+\.local)$/;

/** Chrome's permission for a website to reach this computer or its network, under its present and former names. */
async function isDenied(url: URL): Promise<boolean> {
  const names = [isLoopback(url.origin) ? 'loopback-network' : 'local-network', 'local-network-access'];
  for (const name of names) {
    const status = await navigator.permissions.query({ name: name as PermissionName }).catch(() => undefined);
    if (status) return status.state === 'denied';
  }
  return false;
}

/** Why the browser itself may have held the request back. */
async function browserRule(url: URL, page: string): Promise<string | undefined> {
  const loopback = isLoopback(url.origin);
  const nearby = loopback || PRIVATE_HOST.test(url.hostname);
  if (page.startsWith('https:') && url.protocol === 'http:' && !nearby)
    return `The browser does not let a secure page call ${url.origin}. Use the server’s https:// address, or its private IP address.`;
  if (nearby && (await isDenied(url)))
    return `The browser has not let this site reach ${loopback ? 'programs on this computer' : 'the local network'}. Click the icon to the left of the address bar, open Site settings, allow “${loopback ? 'Apps on device' : 'Local network'}” (or “Local network access”), and try again.`;
  return undefined;
}

function silence({ origin, protocol }: URL): string {
  if (isLoopback(origin) && protocol === 'http:')
    return `Nothing answers at ${origin}. Start the server, and check its port.`;
  const certificate =
    protocol === 'https:'
      ? ' Open that address in a new tab to see whether the browser trusts its certificate.'
      : '';
  return `Nothing answers at ${origin}. Check the address, that the server is running, and that a firewall or VPN is not in the way.${certificate}`;
}

/**
 * A browser reports every network failure alike. Two requests with no key and no body tell them apart: one that
 * obeys CORS, and one that only learns whether anything answers.
 */
export async function whyUnreachable(
  { connection }: Target,
  address: string,
  readBefore: boolean,
  signal: AbortSignal,
): Promise<Failure> {
  const url = new URL(address);
  const probe = (init: RequestInit) =>
    fetch(url, {
      ...init,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.any([signal, AbortSignal.timeout(PROBE_MS)]),
    }).catch(() => undefined);
  const page = globalThis.origin;
  const preset = presetOf(connection);

  const readable = await probe({ redirect: 'manual' });
  if (readable?.type === 'opaqueredirect') {
    const message = `${url.origin} redirects to another address, where Locum sends nothing. Enter the final address.`;
    return { action: 'stop', message };
  }
  if (!readable && !(await probe({ mode: 'no-cors' }))) {
    const rule = page && (await browserRule(url, page));
    return rule ? { action: 'stop', message: rule } : { action: 'retry', message: silence(url) };
  }
  const action = readable || readBefore ? 'retry' : 'stop';
  if (preset.group === 'cloud' && preset.host?.test(url.host)) {
    const message = `${preset.label} answers, but the browser hides its reply. That usually means a wrong key: check it. If it is right, ask IT whether a proxy blocks ${url.host}.`;
    return { action, message };
  }
  if (action === 'retry') {
    const message = `${url.origin} answers, but this request did not get through. If that goes on, check the key, and that the server allows ${page} to send the Content-Type and key headers (CORS).`;
    return { action, message };
  }
  const fix =
    preset.allowOrigin?.(page) ??
    `Ask whoever runs it to allow the origin ${page}, with the Content-Type and key headers.`;
  return {
    action,
    message: `${url.origin} is running, but does not accept calls from this page (CORS). ${fix}`,
  };
}
