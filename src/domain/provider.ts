import type { Turn } from './case';
import type { Adjustments, Connection, ModelSettings, Usage } from './model';

export interface ChatRequest {
  /** Complete, with any system prompt already in place. */
  messages: Turn[];
  /** The JSON Schema of the reply, for APIs that can enforce one. */
  schema?: { name: string; schema: Record<string, unknown> };
  /** Sibling calls share all but the last `tail` characters of the last message, which is worth caching. */
  cache?: { key: string; tail: number };
  /** Only the start of the reply matters. A small model with no limit may go on until its context is full. */
  isBrief?: boolean;
}

/** Locum's own request, which holds no case. */
export const GREETING: ChatRequest = {
  messages: [{ role: 'user', content: 'Reply with the one word: ready' }],
};

/** Bytes of a response, or characters of an answer from a file. The longest real replies are under a million. */
export const LONGEST_REPLY = 8e6;
export const TOO_LONG = `The reply was over ${LONGEST_REPLY / 1e6} MB, which is more than Locum takes. Set a reply limit under Models.`;

export interface Reply extends Adjustments {
  /** What a reader would see, with no reasoning in it. For a refusal, its wording if there is any. */
  text: string;
  finish: 'complete' | 'cut-off' | 'refused';
  /** Reasoning was taken out of the text. It was `unopened` if the chat template had begun it. */
  thought?: 'opened' | 'unopened';
  usage?: Usage;
  /** The model version that the API reported. */
  version?: string;
  /** Tokens a second, where the engine timed itself. */
  speed?: { read: number; write: number };
}

/** Its adjustments, if any, are those that the next try needs. */
export interface Failure extends Adjustments {
  /**
   * `retry`: it may pass. `wait`: a rate limit. `skip`: this request will never succeed, though others may.
   * `stop`: no request will, until the user acts.
   */
  action: 'retry' | 'wait' | 'skip' | 'stop';
  /** The cause and what to do about it, in plain words. */
  message: string;
  waitMs?: number;
  /** What the call was billed, where the model did work that gave no reply. */
  usage?: Usage;
  /** The call was broken off while the model may have been at work, so it may be billed. */
  isLost?: boolean;
  /** The address is right, and the server has a fault or has gone. That is worth waiting for. */
  isOutage?: boolean;
  /** No response arrived at all. */
  unreachable?: boolean;
  /** A 400 or 422 of no known kind, which may be about this request alone. */
  unexplained?: boolean;
}

export type Outcome<T = Reply> = { ok: true; value: T } | ({ ok: false } & Failure);

/** All that a provider is told of a model. */
export interface Target {
  connection: Connection;
  settings: ModelSettings;
  key?: string;
}

export interface ListedModel {
  name: string;
  forwardsTo?: string;
}

/** One API or on-device engine. Each call is one attempt, and a failure is returned, not thrown. */
export interface Provider {
  complete(target: Target, request: ChatRequest, signal: AbortSignal): Promise<Outcome>;
  list(target: Target, signal: AbortSignal): Promise<Outcome<ListedModel[]>>;
}

/** What a remote or device worker offers the engine. A signal cannot cross threads, so calls abort by id. */
export interface ModelWorker {
  complete(id: number, target: Target, request: ChatRequest): Promise<Outcome>;
  list(id: number, target: Target): Promise<Outcome<ListedModel[]>>;
  abort(id: number): void;
}

/** Finds a model in a list. Ollama ignores letter case, and takes a name with no tag to mean `:latest`. */
export const listedAs = <T extends ListedModel>(listed: T[], name: string): T | undefined =>
  listed.find((each) =>
    [name, `${name}:latest`].some((form) => form.toLowerCase() === each.name.toLowerCase()),
  );
