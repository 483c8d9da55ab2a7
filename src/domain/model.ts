import type { Turn } from './case';

export interface Connection {
  /** The id of a provider, such as `openai-compatible`. */
  provider: string;
  /** The base URL; empty for a model on this device. */
  url: string;
  /** What the provider calls the model. */
  name: string;
  /** What one provider alone needs, such as an API version or a request template. */
  options?: Record<string, string>;
}

export interface ModelSettings {
  systemPrompt?: string;
  temperature?: number;
  maxTokens?: number;
  contextTokens?: number;
  reasoning?: 'off' | 'low' | 'medium' | 'high';
}

/** How calls had to depart from a model's settings. */
export interface Adjustments {
  /** Parameters that the server would not take, or ignored. A setting goes by its name in `ModelSettings`. */
  rejected?: string[];
  /** The nearest values that it does take. */
  instead?: Pick<ModelSettings, 'maxTokens' | 'reasoning'>;
}

/** Dollars per million tokens. */
export interface Prices {
  input: number;
  cachedInput: number;
  cacheWrite?: number;
  output: number;
}

/** A connection plus settings. The key is stored apart, so that a model can be frozen in a run or shared. */
export interface Model {
  id: string;
  label: string;
  connection: Connection;
  settings: ModelSettings;
  prices?: Prices;
  /** The user typed the prices, in place of the listed ones. */
  ownPrices?: boolean;
  /** What the API called the model when it was last tested. */
  version?: string;
  /** How it last did as a grader on Locum's own plain items. */
  check?: { at: number; right: number; of: number };
  /** As last measured on this computer, in tokens a second. */
  speed?: { read: number; write: number };
  /** The user has confirmed that this loopback server runs the model on this computer. */
  confirmedLocal?: boolean;
  /** Where a local server is known to pass this model's requests on to. */
  forwardsTo?: string;
  /** Only on a run's copy: what its calls have shown. */
  adjusted?: Adjustments;
}

export interface Usage {
  /** All prompt tokens, those read from or written to a cache included. */
  input: number;
  cachedInput: number;
  cacheWrite?: number;
  /** Reasoning included. */
  output: number;
  /** The price, where the API itself reports it. */
  dollars?: number;
}

/** The origin that a model's requests go to; none for a model on this device. */
export const destinationOf = ({ url }: Connection): string | undefined =>
  url ? new URL(url).origin : undefined;

export const isLoopback = (origin: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(origin).hostname);

/** Whether its cases stay on this computer. */
export const isLocal = ({ connection: { url }, confirmedLocal, forwardsTo }: Model): boolean =>
  !url || (isLoopback(url) && Boolean(confirmedLocal) && !forwardsTo);

export function costOf(usage: Usage, prices: Prices | undefined): number | undefined {
  if (usage.dollars !== undefined || !prices) return usage.dollars;
  const written = usage.cacheWrite ?? 0;
  const perMillion =
    (usage.input - usage.cachedInput - written) * prices.input +
    usage.cachedInput * prices.cachedInput +
    written * (prices.cacheWrite ?? prices.input) +
    usage.output * prices.output;
  return perMillion / 1e6;
}

export function withSystemPrompt(messages: Turn[], { settings: { systemPrompt } }: Model): Turn[] {
  if (!systemPrompt) return messages;
  const [first, ...rest] = messages;
  // Many chat templates take one system turn only.
  return first?.role === 'system'
    ? [{ role: 'system', content: `${systemPrompt}\n\n${first.content}` }, ...rest]
    : [{ role: 'system', content: systemPrompt }, ...messages];
}
