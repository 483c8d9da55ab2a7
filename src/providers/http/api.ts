import { together, type Tunable } from '../../domain/adjustments';
import type { Adjustments, Usage } from '../../domain/model';
import type { ChatRequest, ListedModel, Outcome, Provider, Target } from '../../domain/provider';
import { ignoredBy } from '../families';
import { refused } from '../reply';
import { billed } from '../usage';
import { adjustedCall, adjustedTarget, adjustmentFor } from './adjust';
import { failed, failureOf, isOverflow, isRefusal } from './failure';
import { send, type Call, type Received } from './send';

/** One API's way of asking for a reply. `Body` is the shape of a successful response. */
export interface Api<Body> {
  /** `rejected` names the parameters that this model has turned down. */
  call(target: Target, request: ChatRequest, rejected: ReadonlySet<string>): Call;
  /** Where a reply may take more than one request. */
  send?: typeof send;
  /** Undefined if the body is no reply. */
  read(body: Body, target: Target): Outcome | undefined;
  /** What the call was billed, whether or not the body is a reply. */
  usage(body: Body): Usage | undefined;
  /** Whether the body shows that the model reasoned before it answered. */
  thought(body: Body): boolean;
  /** Errors that mean something else here than they do elsewhere. */
  error?(received: Received, target: Target): Outcome | undefined;
  /** Parameters that a call can do without, and how an error names each. The first to match goes first. */
  optional?: Record<string, RegExp>;
  /** For an API that insists on a reply limit: one that every model takes. */
  safeLimit?: number;
  /** Whether a call can set the size of the context. */
  sizesContext?: boolean;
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

/** The address of one of a server's own calls, which stand beside its /v1. */
export function besideApi(target: Target, path: string): string {
  const url = new URL(endpoint(target, ''));
  url.pathname = url.pathname.replace(/(\/v1)?$/, path);
  return url.href;
}

export const bearer = ({ key }: Target): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {};

/** An error that came with status 200, as gateways send them, is given the status that it names. */
export function asError(received: Received): Received | undefined {
  if (received.status >= 300) return received;
  const body = received.json as {
    error?: { code?: unknown };
    choices?: { error?: { code?: unknown } }[];
  } | null;
  const error = body?.error || body?.choices?.[0]?.error;
  if (!error) return undefined;
  const code = Number(error.code);
  // The error alone is kept, so that words in half a reply are not taken for its cause.
  const json = { error };
  return { ...received, json, text: JSON.stringify(json), status: code >= 400 && code < 600 ? code : 502 };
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

function meaningOf<Body>(api: Api<Body>, received: Received, target: Target): Outcome {
  const error = asError(received);
  if (error) return isRefusal(error) ? refused() : (api.error?.(error, target) ?? failureOf(error, target));
  const read = received.json ? api.read(received.json as Body, target) : undefined;
  return read ?? unreadable(received, target);
}

const withAdjustments = (outcome: Outcome, ...more: Adjustments[]): Outcome =>
  outcome.ok ? { ok: true, value: { ...outcome.value, ...together(outcome.value, ...more) } } : outcome;

/** What a response comes to, live or in a batch: its meaning, its bill, and the settings that it shows were ignored. */
export function outcomeOf<Body>(api: Api<Body>, received: Received, target: Target): Outcome {
  const body = (received.json ?? {}) as Body;
  const outcome = billed(meaningOf(api, received, target), api.usage(body));
  if (!outcome.ok) return outcome;
  const { settings } = target;
  return withAdjustments(
    outcome,
    // An alias, such as gemini-flash-latest, is known only by the version that answers.
    { rejected: ignoredBy(outcome.value.version ?? '', settings).rejected },
    { rejected: settings.reasoning === 'off' && api.thought(body) ? ['reasoning'] : [] },
    { rejected: settings.contextTokens && !api.sizesContext ? ['contextTokens'] : [] },
  );
}

/** For a setting that the server is known to ignore: it is not sent, and the reply says so. */
export const without =
  (name: Tunable, complete: Provider['complete']): Provider['complete'] =>
  async (target, request, signal) => {
    const settings = { ...target.settings, [name]: undefined };
    return withAdjustments(await complete({ ...target, settings }, request, signal), { rejected: [name] });
  };

/** Makes the call. If the server names a parameter that it will not take, the call goes again, adjusted. */
export function completer<Body>(api: Api<Body>): Provider['complete'] {
  const learnt = new Map<string, Adjustments>();

  return async (target, request, signal) => {
    const model = JSON.stringify([target.connection, target.settings]);
    let lasting = learnt.get(model) ?? ignoredBy(target.connection.name, target.settings);
    for (let made = lasting; ;) {
      const sent = await (api.send ?? send)(target, adjustedCall(api, target, request, made), signal);
      if (!sent.ok) return sent;
      const outcome = outcomeOf(api, sent.value, adjustedTarget(target, made));
      if (outcome.ok) {
        learnt.set(model, lasting);
        return withAdjustments(outcome, lasting);
      }
      const error = asError(sent.value);
      const change = error && !api.error?.(error, target) && adjustmentFor(api, target, request, made, error);
      if (!change) return outcome;
      made = together(made, change);
      // A limit that one long case has no room for still holds for the others.
      if (!isOverflow(error)) lasting = together(lasting, change);
    }
  };
}
