import { isLoopback } from './model';

const SECRET = /^(api[-_]?key|key|(access[-_]?)?token|code|secret|sig|subscription-key)$/i;

/** A server's address as a user typed it, made whole. It throws what is wrong with it. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  if (!text) throw new Error('Enter the server’s address.');
  const hasScheme = text.includes('://');
  const whole = hasScheme ? text : `http://${text}`;
  const url = URL.canParse(whole) && !/\s/.test(text) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !/^([\w.-]+|\[[\da-f:]+\])$/.test(url.hostname))
    throw new Error('That is not a web address. It should look like https://llm.hospital.example/v1.');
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
