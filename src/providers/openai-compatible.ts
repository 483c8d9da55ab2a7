import type { Provider, Target } from '../domain/provider';
import { blockedPrompt, CHAT_OPTIONAL, chatBody, listModels, readCompletion } from './chat-completions';
import { bearer, completer, endpoint } from './http/api';
import { isOllama, ollama } from './ollama';

const plain: Provider = {
  complete: completer({
    call: (target, request, rejected) => ({
      url: endpoint(target, '/chat/completions'),
      headers: bearer(target),
      body: chatBody(target, request, rejected),
    }),
    read: readCompletion,
    error: blockedPrompt,
    optional: CHAT_OPTIONAL,
  }),
  list: listModels,
};

const PROBE_MS = 15_000;
const speakers = new Map<string, Promise<Provider>>();

/** Ollama offers this API too, but cuts long prompts on it in silence, and does not say what it forwards. */
async function recognise(target: Target): Promise<Provider> {
  const signal = AbortSignal.timeout(PROBE_MS);
  const listed = await listModels(target, signal);
  const tagged = listed.ok && listed.value.every(({ name }) => name.includes(':'));
  return tagged && (await isOllama(target, signal)) ? ollama : plain;
}

/** vLLM, llama.cpp, LM Studio, and gateways that speak Chat Completions. */
export const openaiCompatible: Provider = {
  async complete(target, request, signal) {
    const { url } = target.connection;
    if (!speakers.has(url))
      speakers.set(
        url,
        recognise(target).catch(() => plain),
      );
    const outcome = await (await speakers.get(url)!).complete(target, request, signal);
    // What comes back up at this address may be another server.
    if (!outcome.ok && outcome.unreachable) speakers.delete(url);
    return outcome;
  },
  list: async (target, signal) => (await recognise(target)).list(target, signal),
};
