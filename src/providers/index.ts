import type { Provider } from '../domain/provider';
import { anthropic } from './anthropic';
import { azure } from './azure';
import { custom } from './custom';
import { gemini } from './gemini';
import { ollama } from './ollama';
import { openai } from './openai';
import { openaiCompatible } from './openai-compatible';
import { openrouter } from './openrouter';

/** Every remote provider, by the id that a connection names. */
export const providers: Record<string, Provider> = {
  'openai-compatible': openaiCompatible,
  openai,
  azure,
  anthropic,
  gemini,
  openrouter,
  ollama,
  custom,
};
