import type { Provider } from '../domain/provider';
import { openaiCompatible } from './openai-compatible';

/** Every remote provider, by the id that a connection names. */
export const providers: Record<string, Provider> = {
  'openai-compatible': openaiCompatible,
};
