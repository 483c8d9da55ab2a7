import { type Model, withSystemPrompt } from '../../domain/model';
import type { ChatRequest, Outcome } from '../../domain/provider';
import type { ModelChannel } from '../privacy/gate';

export type Timed = Outcome & { seconds: number };

const trials = new Map<string, AbortController>();

/** Ends the listing, test or check of this model that is under way. */
export const cancel = (id: string): void => trials.get(id)?.abort(new Error('Stopped.'));

/** A model has one trial at a time: a new one ends the last. */
export function beginTrial({ id }: Model): AbortSignal {
  cancel(id);
  return trials.set(id, new AbortController()).get(id)!.signal;
}

export async function timedCall(
  channel: ModelChannel,
  model: Model,
  request: ChatRequest,
  signal: AbortSignal,
): Promise<Timed> {
  const startedAt = performance.now();
  const outcome = await channel.send(
    { ...request, messages: withSystemPrompt(request.messages, model) },
    signal,
  );
  signal.throwIfAborted();
  return { ...outcome, seconds: (performance.now() - startedAt) / 1000 };
}
