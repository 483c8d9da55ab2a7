import type { Provider, Target } from '../domain/provider';
import { chatApi, listModels } from './chat-completions';
import { bearer, completer, endpoint, fetchJson } from './http/api';
import { llamaCpp } from './llama-cpp';
import { lmStudio } from './lm-studio';
import { isOllama, ollama } from './ollama';

const plain: Provider = { complete: completer(chatApi), list: listModels };

/** Servers that need more than the plain API, by the owner that their list gives every model. */
const OWNERS = new Map([
  ['llamacpp', llamaCpp],
  ['organization_owner', lmStudio],
]);

interface Listing {
  data?: { id: string; owned_by?: string }[];
}

const PROBE_MS = 15_000;
const speakers = new Map<string, Promise<Provider | undefined>>();

/** Undefined if the server shows no list, as while it loads or when the key is wrong. */
async function recognise(target: Target): Promise<Provider | undefined> {
  const signal = AbortSignal.timeout(PROBE_MS);
  const call = { url: endpoint(target, '/models'), headers: bearer(target) };
  const listed = await fetchJson(target, call, signal, ({ data }: Listing) => data);
  if (!listed.ok) return undefined;
  // Ollama offers this API too, but cuts long prompts on it in silence, and does not say what it forwards.
  if (listed.value.every(({ id }) => id.includes(':')) && (await isOllama(target, signal))) return ollama;
  return OWNERS.get(listed.value[0]?.owned_by ?? '') ?? plain;
}

/** vLLM, llama.cpp, LM Studio, and gateways that speak Chat Completions. */
export const openaiCompatible: Provider = {
  async complete(target, request, signal) {
    const { url } = target.connection;
    if (!speakers.has(url))
      speakers.set(
        url,
        recognise(target).catch(() => undefined),
      );
    const speaker = await speakers.get(url);
    const outcome = await (speaker ?? plain).complete(target, request, signal);
    // What answers next at this address may be another server, or may show its list.
    if (!outcome.ok && (outcome.unreachable || !speaker)) speakers.delete(url);
    return outcome;
  },
  list: async (target, signal) => ((await recognise(target)) ?? plain).list(target, signal),
};
