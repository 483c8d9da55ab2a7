import { isLoopback } from './model';

const SECRET = /^(api[-_]?key|key|(access[-_]?)?token|code|secret|sig|subscription-key)$/i;

const NO_ADDRESS = 'That is not a web address. It should look like https://llm.hospital.example/v1.';

/**
 * Why a worker cannot be confined to this origin, if it cannot. The origin becomes part of a security policy, which
 * a `*` or `;` would widen, and which has no way to write an IPv6 address or an underscore.
 */
export function originRefusal(origin: string): string | undefined {
  if (/^https?:\/\/[a-z\d-]+(\.[a-z\d-]+)*\.?(:\d+)?$/.test(origin)) return undefined;
  const [, host] = /^https?:\/\/(\[[\da-f:]+\]|[\w.-]*_[\w.-]*)(:\d+)?$/.exec(origin) ?? [];
  if (!host) return NO_ADDRESS;
  const [kind, advice] = host.includes('_')
    ? ['a name with an underscore', 'Use the server’s IPv4 address, or ask IT for a name without one.']
    : [
        'an IPv6 address',
        `Use ${host === '[::1]' ? 'localhost' : 'the server’s name or IPv4 address'} in its place.`,
      ];
  return `Locum cannot use the address ${host}, because a browser cannot limit connections to ${kind}. ${advice}`;
}

/** A server's address as a user typed it, made whole. It throws what is wrong with it. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  if (!text) throw new Error('Enter the server’s address.');
  const hasScheme = text.includes('://');
  const whole = hasScheme ? text : `http://${text}`;
  const url = URL.canParse(whole) && !/\s/.test(text) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(NO_ADDRESS);
  const refusal = originRefusal(url.origin);
  if (refusal) throw new Error(refusal);
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => SECRET.test(name)))
    throw new Error(
      'The address holds a key or password, which reports and backups would show. Put it under Key instead.',
    );
  // A server that listens on every interface prints 0.0.0.0, which browsers refuse to call.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  if (!hasScheme && !isLoopback(url.origin)) url.protocol = 'https:';
  url.hash = '';
  return url.pathname === '/' && !url.search ? url.origin : url.href;
}
