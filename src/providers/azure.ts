import type { Provider, Target } from '../domain/provider';
import { fetchJson, idsOf } from './http/api';
import type { Call } from './http/send';
import { openaiStyle } from './openai';

/** The last API version that lists a resource's deployments to a caller with only its key. */
const LISTING_VERSION = '2022-12-01';

/** The address may be the resource's, or any of the longer ones that Azure's portal shows. */
function at({ connection, key }: Target, path: string, version?: string): Call {
  const url = new URL(connection.url);
  url.pathname = `${url.pathname.replace(/(\/openai(\/.*)?)?\/*$/, '')}/openai${path}`;
  url.search = version ? new URLSearchParams({ 'api-version': version }).toString() : '';
  return { url: url.href, headers: key ? { 'api-key': key } : {} };
}

function route(target: Target, path: string): Call {
  const { url, name, options } = target.connection;
  const version = options?.apiVersion || new URL(url).searchParams.get('api-version');
  if (!version) return at(target, `/v1${path}`);
  return at(
    target,
    path === '/responses' ? path : `/deployments/${encodeURIComponent(name)}${path}`,
    version,
  );
}

export const azure: Provider = {
  complete: openaiStyle(route),
  list: (target, signal) => fetchJson(target, at(target, '/deployments', LISTING_VERSION), signal, idsOf),
};
