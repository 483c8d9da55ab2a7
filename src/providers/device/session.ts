import type { Turn } from '../../domain/case';
import type { ChatRequest, Reply } from '../../domain/provider';
import type { Weights } from '../../domain/weights';

export interface Prompt {
  messages: Turn[];
  schema?: ChatRequest['schema'];
  maxTokens: number;
  temperature?: number;
  /** Left out, the model does as it usually does. */
  think?: boolean;
}

/** A reply, or the length in tokens of a prompt that the context cannot hold, or why the prompt was turned down. */
export type Generated = { reply: Reply } | { tooLong: number } | { unfit: string };

/** One model in memory. `beat` is called at every sign of life, and anything thrown ends the session. */
export interface Session {
  /** Returns the longest context that the model was trained for. */
  load(weights: Weights, context: number, beat: () => void): Promise<number>;
  generate(prompt: Prompt, beat: () => void, signal: AbortSignal): Promise<Generated>;
  /** It holds so much from earlier calls that it is worth loading afresh. */
  readonly isBloated?: boolean;
  /** Frees the memory at once, whatever is going on. */
  close(): void;
}
