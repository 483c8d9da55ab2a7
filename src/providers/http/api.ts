import type { ChatRequest, ListedModel, Outcome, Provider, Target } from '../../domain/provider';
import { failed, failureOf, isOverflow } from './failure';
import { send, type Call, type Received } from './send';

/** One API's way of asking for a reply. `Body` is the shape of a successful response. */
export interface Api<Body> {
  /** `rejected` names the parameters that this model has turned down. */
  call(target: Target, request: ChatRequest, rejected: ReadonlySet<string>): Call;
  /** Undefined if the body is no reply. */
  read(body: Body, target: Target): Outcome | undefined;
  /** Errors that mean something else here than they do elsewhere. */
  error?(received: Received, target: Target): Outcome | undefined;
  /** Parameters that a call can do without, and how an error names each. The first to match goes first. */
  optional?: Record<string, RegExp>;
}

/** A call's address. The base may have been pasted with a call's path on it, or without its usual `root`. */
export function endpoint(
  { connection }: Target,
  path: string,
  { root = '/v1', query = {} }: { root?: string; query?: Record<string, string> } = {},
): string {
  const url = new URL(connection.url);
  const base = url.pathname.replace(/(\/(chat\/completions|responses|messages|models))?\/*$/, '');
  url.pathname = (base || root) + path;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

export const bearer = ({ key }: Target): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {};

/** An error that came with status 200, as gateways send them, is given the status that it names. */
function asError(received: Received): Received | undefined {
  if (received.status >= 300) return received;
  const body = received.json as {
    error?: { code?: unknown };
    choices?: { error?: { code?: unknown } }[];
  } | null;
  const error = body?.error || body?.choices?.[0]?.error;
  if (!error) return undefined;
  const code = Number(error.code);
  return { ...received, json: { error }, status: code >= 400 && code < 600 ? code : 502 };
}

export function unreadable(received: Received, target: Target): Outcome<never> {
  const advice = received.text.trimStart().startsWith('<')
    ? `${target.connection.url} answered with a web page, not as a model’s API. Check the address, and whether a proxy wants you to sign in.`
    : 'The server’s reply was not in the form that this kind of API uses.';
  return failed('retry', advice, received, target);
}

/** Asks for JSON other than a reply, such as a list of models. */
export async function fetchJson<Body, T>(
  target: Target,
  call: Call,
  signal: AbortSignal,
  read: (body: Body) => T | undefined,
  error?: Api<never>['error'],
): Promise<Outcome<T>> {
  const sent = await send(target, call, signal);
  if (!sent.ok) return sent;
  const fault = asError(sent.value);
  if (fault) {
    const special = error?.(fault, target);
    return special?.ok === false ? special : failureOf(fault, target);
  }
  const value = sent.value.json ? read(sent.value.json as Body) : undefined;
  return value === undefined ? unreadable(sent.value, target) : { ok: true, value };
}

export const idsOf = ({ data }: { data?: { id: string }[] }): ListedModel[] | undefined =>
  data?.map(({ id }) => ({ name: id }));

const NONE: ReadonlySet<string> = new Set();

/** Makes the call. If the server names a parameter that it will not take, the call goes again without it. */
export function completer<Body>(api: Api<Body>): Provider['complete'] {
  const learnt = new Map<string, ReadonlySet<string>>();

  return async (target, request, signal) => {
    const model = JSON.stringify([target.connection, target.settings]);
    let rejected = learnt.get(model) ?? NONE;
    let lasting = true;
    for (;;) {
      const call = api.call(target, request, rejected);
      const sent = await send(target, call, signal);
      if (!sent.ok) return sent;
      const error = asError(sent.value);
      if (!error) {
        const outcome = sent.value.json ? api.read(sent.value.json as Body, target) : undefined;
        if (!outcome?.ok || rejected.size === 0) return outcome ?? unreadable(sent.value, target);
        if (lasting) learnt.set(model, rejected);
        return { ok: true, value: { ...outcome.value, rejected: [...rejected] } };
      }
      const special = api.error?.(error, target);
      if (special) return special;
      const changes = (name: string) =>
        JSON.stringify(api.call(target, request, new Set([...rejected, name]))) !== JSON.stringify(call);
      const named = Object.entries(api.optional ?? {}).find(
        ([name, pattern]) =>
          [400, 404, 422].includes(error.status) && pattern.test(error.text) && changes(name),
      );
      if (!named) return failureOf(error, target);
      rejected = new Set([...rejected, named[0]]);
      // A limit that one long case has no room for still holds for the others.
      lasting &&= !isOverflow(error);
    }
  };
}
