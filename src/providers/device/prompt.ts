import type { ModelSettings } from '../../domain/model';
import type { ChatRequest } from '../../domain/provider';
import { systemText, withoutSystem } from '../turns';
import type { Prompt } from './session';

const USUAL_REPLY_LIMIT = 2048;

/** The turn markers of the ChatML, Llama, Phi, DeepSeek, Gemma and Mistral templates. */
const MARKER =
  /<(?=[|｜][^<>\s]{1,40}>|\w{1,20}\|>|\/?(?:s|bos|eos|(?:start|end)_of_turn)>)|\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/g;

/** Both engines would read a marker in a case or an answer as the end of its turn. A zero-width space stops that. */
const asText = (content: string): string => content.replace(MARKER, '$&\u200b');

export function promptFor({ messages, schema }: ChatRequest, settings: ModelSettings): Prompt {
  const system = systemText(messages);
  // WebLLM, like many chat templates, takes a system turn only at the start.
  const turns = [
    ...(system ? [{ role: 'system' as const, content: system }] : []),
    ...withoutSystem(messages),
  ];
  return {
    messages: turns.map(({ role, content }) => ({ role, content: asText(content) })),
    schema,
    maxTokens: settings.maxTokens ?? USUAL_REPLY_LIMIT,
    temperature: settings.temperature,
    // A verdict holds its own reasoning, and thinking first would take a laptop minutes for each criterion.
    think: settings.reasoning ? settings.reasoning !== 'off' : schema && false,
  };
}

/** A first guess, on the long side for English. The engine's own count corrects it. */
export const guessTokens = ({ messages }: Prompt): number =>
  messages.reduce((total, { content }) => total + content.length, 0) / 3;
