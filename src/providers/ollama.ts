import {
  type ChatRequest,
  listedAs,
  type ListedModel,
  type Outcome,
  type Provider,
  type Target,
} from '../domain/provider';
import { bearer, completer, fetchJson } from './http/api';
import { failed } from './http/failure';
import { send, type Call } from './http/send';
import { replied } from './reply';
import { SHORT, withStrings } from './schema';

/** Earlier versions ignore `truncate: false`. */
const OLDEST = '0.12.6';
const CLOUD = 'https://ollama.com';
const CONTEXT = { least: 8192, most: 65_536, forReply: 4096 };

interface Tag {
  name: string;
  digest?: string;
  remote_host?: string;
}

interface ChatResponse {
  model?: string;
  message?: { content?: string; thinking?: string };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
}

function at(target: Target, path: string): Call {
  const url = new URL(target.connection.url);
  url.pathname = url.pathname.replace(/(\/(v1|api)(\/chat(\/completions)?)?)?\/*$/, path);
  return { url: url.href, headers: bearer(target) };
}

export async function isOllama(target: Target, signal: AbortSignal): Promise<boolean> {
  const root = await send(target, at(target, '/'), signal);
  return root.ok && root.value.text === 'Ollama is running';
}

function forwardsTo({ name, remote_host }: Tag): string | undefined {
  if (remote_host) return new URL(remote_host).origin;
  return /:(.*-)?cloud$/i.test(name) ? CLOUD : undefined;
}

const tags = (target: Target, signal: AbortSignal): Promise<Outcome<Tag[]>> =>
  fetchJson(target, at(target, '/api/tags'), signal, (body: { models?: Tag[] }) => body.models);

const contexts = new Map<string, number>();

/** Room for the case and a reply. It only grows, because Ollama loads the model again for each new size. */
function contextFor({ connection, settings }: Target, { messages }: ChatRequest): number {
  if (settings.contextTokens) return settings.contextTokens;
  const bytes = new Blob(messages.map(({ content }) => content)).size;
  const needed = bytes / 2 + (settings.maxTokens ?? CONTEXT.forReply);
  const fitting = Math.min(CONTEXT.most, 2 ** Math.ceil(Math.log2(needed)));
  const size = Math.max(contexts.get(connection.name) ?? CONTEXT.least, fitting);
  contexts.set(connection.name, size);
  return size;
}

const chat = completer<ChatResponse>({
  call(target, request, rejected) {
    const { temperature, maxTokens, reasoning } = target.settings;
    const body = {
      model: target.connection.name,
      messages: request.messages,
      stream: false,
      truncate: false,
      shift: false,
      ...(!rejected.has('schema') && { format: withStrings(request.schema?.schema, SHORT) }),
      ...(reasoning && !rejected.has('reasoning') && { think: reasoning !== 'off' && reasoning }),
      options: { temperature, num_predict: maxTokens, num_ctx: contextFor(target, request) },
    };
    return { ...at(target, '/api/chat'), body };
  },
  read: ({ message, done, done_reason }) =>
    message &&
    replied({
      text: message.content ?? '',
      // Ollama breaks off a model that repeats itself, and leaves the reply not done.
      finish: done && done_reason !== 'length' ? 'complete' : 'cut-off',
    }),
  usage: ({ prompt_eval_count: input, eval_count: output = 0 }) =>
    input === undefined ? undefined : { input, cachedInput: 0, output },
  thought: ({ message }) => Boolean(message?.thinking?.trim()),
  error: (received, target) =>
    /more system memory|out of memory/i.test(received.text)
      ? failed(
          'stop',
          'The model does not fit in memory. Set a smaller context, or choose a smaller model.',
          received,
          target,
        )
      : undefined,
  optional: { reasoning: /think/, schema: /format|schema/i },
  sizesContext: true,
});

const stop = (message: string): Outcome<never> => ({ ok: false, action: 'stop', message });
const recent = new Set<string>();

async function checkVersion(target: Target, signal: AbortSignal): Promise<Outcome<never> | undefined> {
  const { url } = target.connection;
  if (recent.has(url)) return undefined;
  const version = await fetchJson(
    target,
    at(target, '/api/version'),
    signal,
    (body: { version?: string }) => body.version,
  );
  if (!version.ok) return version;
  // A build from source calls itself 0.0.0.
  if (version.value !== '0.0.0' && version.value.localeCompare(OLDEST, 'en', { numeric: true }) < 0)
    return stop(
      `Ollama ${version.value} shortens long cases without saying so. Update it to ${OLDEST} or later.`,
    );
  recent.add(url);
  return undefined;
}

export const ollama: Provider = {
  /** The name is looked up before every call, since a pull can change what it stands for in mid-run. */
  async complete(target, request, signal) {
    const unfit = await checkVersion(target, signal);
    if (unfit) return unfit;
    const listed = await tags(target, signal);
    if (!listed.ok) return listed;
    const { name, options } = target.connection;
    const tag = listedAs(listed.value, name);
    const host = forwardsTo(tag ?? { name });
    if (!tag && !host)
      return stop(
        `Ollama has no model called “${name}”. Choose one from its list, or run: ollama pull ${name}`,
      );
    if (host && host !== options?.forwardsTo)
      return stop(
        `Ollama would pass “${name}” on to ${host}, so nothing was sent. Choose a local model. Or open this one under Models, test it and save it, and it will count as remote.`,
      );

    const outcome = await chat(target, request, signal);
    const version = tag?.digest ? `${tag.name} (${tag.digest.slice(0, 12)})` : name;
    return outcome.ok ? { ok: true, value: { ...outcome.value, version } } : outcome;
  },

  async list(target, signal): Promise<Outcome<ListedModel[]>> {
    const listed = await tags(target, signal);
    if (!listed.ok) return listed;
    return { ok: true, value: listed.value.map((tag) => ({ name: tag.name, forwardsTo: forwardsTo(tag) })) };
  },
};
