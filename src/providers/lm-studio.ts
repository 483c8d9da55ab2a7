import type { Turn } from '../domain/case';
import type { Outcome, Provider, Target } from '../domain/provider';
import { chatApi, listModels } from './chat-completions';
import { bearer, besideApi, completer, fetchJson, without } from './http/api';
import { ADVICE } from './http/failure';
import { withoutSystem } from './turns';
import { billed } from './usage';

/** Assumed where the server does not tell its context. */
const SMALL_CONTEXT = 2048;
/** More tokens than a chat template adds. */
const TEMPLATE = { once: 512, perTurn: 16 };
const TOO_LONG: Outcome = { ok: false, action: 'skip', message: ADVICE.overflow };

interface Listing {
  models?: {
    key: string;
    variants?: string[];
    loaded_instances?: { id: string; config?: { context_length?: number } }[];
    capabilities?: { reasoning?: { allowed_options: string[] } };
  }[];
}

const chat = completer(chatApi);

/** What LM Studio's own API says of the model. Versions before 0.4 say nothing. */
async function lookUp(target: Target, signal: AbortSignal): Promise<{ efforts: string[]; context?: number }> {
  const { name } = target.connection;
  const call = { url: besideApi(target, '/api/v1/models'), headers: bearer(target) };
  const listed = await fetchJson(target, call, signal, ({ models }: Listing) => models);
  const model = (listed.ok ? listed.value : []).find(({ key, variants = [], loaded_instances = [] }) =>
    [key, ...variants, ...loaded_instances.map(({ id }) => id)].includes(name),
  );
  const loaded = model?.loaded_instances?.find(({ id }) => id === name) ?? model?.loaded_instances?.[0];
  return {
    efforts: model?.capabilities?.reasoning?.allowed_options ?? [],
    context: loaded?.config?.context_length,
  };
}

/** No token is shorter than a byte. */
const mostTokens = (messages: Turn[]): number =>
  new Blob(messages.map(({ content }) => content)).size + TEMPLATE.once + TEMPLATE.perTurn * messages.length;

/** LM Studio cuts turns out of a conversation, but turns down a single message that does not fit. */
function asOneTurn(messages: Turn[]): Turn[] {
  const content = withoutSystem(messages)
    .map((turn) => turn.content)
    .join('\n');
  return [...messages.filter(({ role }) => role === 'system'), { role: 'user', content }];
}

/** It has no switch against cutting a prompt, and does not say when it has, so its token counts are checked. */
export const lmStudio: Provider = {
  async complete(target, request, signal) {
    const { messages } = request;
    const { reasoning = 'off' } = target.settings;
    const isIgnored = reasoning !== 'off' && !(await lookUp(target, signal)).efforts.includes(reasoning);
    const ask = isIgnored ? without('reasoning', chat) : chat;
    const upTo = (maxTokens: number): Target => ({ ...target, settings: { ...target.settings, maxTokens } });

    const outcome = await ask(target, request, signal);
    if (!outcome.ok || !outcome.value.usage) return outcome;
    const { usage } = outcome.value;
    // Only now is the model sure to be loaded.
    const { context } = await lookUp(target, signal);
    const room = (context ?? Infinity) - usage.input;
    if (room <= 0) return billed(TOO_LONG, usage);

    if (withoutSystem(messages).length > 1 && mostTokens(messages) > (context ?? SMALL_CONTEXT)) {
      const whole = await ask(upTo(1), { messages: asOneTurn(messages) }, signal);
      if (!whole.ok) return billed(whole, usage);
      if ((whole.value.usage?.input ?? 0) > usage.input) return billed(TOO_LONG, usage);
    }
    // A reply that outgrew the context pushed part of the case out of it.
    return usage.output > room ? billed(await ask(upTo(room), request, signal), usage) : outcome;
  },
  list: listModels,
};
