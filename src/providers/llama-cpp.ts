import type { ModelSettings } from '../domain/model';
import type { Provider, Target } from '../domain/provider';
import { chatApi, listModels } from './chat-completions';
import { bearer, besideApi, completer, fetchJson, without } from './http/api';
import { SHORT, withStrings } from './schema';

const LEVELS = ['low', 'medium', 'high'] as const;

/** Before August 2026 llama.cpp drops `reasoning_effort`, but every version hands these to the chat template. */
const switches = (reasoning: ModelSettings['reasoning']): object => ({
  chat_template_kwargs:
    reasoning === 'off' ? { enable_thinking: false } : { enable_thinking: true, reasoning_effort: reasoning },
});

const chat = completer({
  ...chatApi,
  call(target, request, rejected) {
    const call = chatApi.call(target, { ...request, schema: withStrings(request.schema, SHORT) }, rejected);
    const { reasoning } = target.settings;
    if (!reasoning || rejected.has('reasoning')) return call;
    return { ...call, body: { ...(call.body as object), ...switches(reasoning) } };
  },
});

/** A template that knows a level writes another prompt for it. If the server writes none, nothing is known. */
async function ignores(target: Target, level: string, signal: AbortSignal): Promise<boolean> {
  const render = async (each: (typeof LEVELS)[number]): Promise<string | undefined> => {
    const messages = [{ role: 'user', content: 'Hello' }];
    const body = { model: target.connection.name, messages, reasoning_effort: each, ...switches(each) };
    const call = { url: besideApi(target, '/apply-template'), headers: bearer(target), body };
    const written = await fetchJson(target, call, signal, ({ prompt }: { prompt?: string }) => prompt);
    return written.ok ? written.value : undefined;
  };
  const prompts = await Promise.all(LEVELS.map(render));
  const own = prompts[LEVELS.findIndex((each) => each === level)];
  // Some templates raise an error at a level that they lack.
  return own === undefined ? prompts.some(Boolean) : prompts.every((prompt) => prompt === own);
}

export const llamaCpp: Provider = {
  /** The template is tried before each call that needs it, since a restart can change the model behind a name. */
  async complete(target, request, signal) {
    const { reasoning = 'off' } = target.settings;
    const isIgnored = reasoning !== 'off' && (await ignores(target, reasoning, signal));
    return (isIgnored ? without('reasoning', chat) : chat)(target, request, signal);
  },
  list: listModels,
};
