import { messageOf } from '../domain/errors';
import type { ModelWorker, Outcome, Provider, Target } from '../domain/provider';

const briefly = (target: Target): Target => ({ ...target, settings: { ...target.settings, maxTokens: 32 } });

/** Offers providers across a thread boundary. Nothing is thrown: an aborted call ends as a failure too. */
export function serve(providers: Record<string, Provider>): ModelWorker {
  const running = new Map<number, AbortController>();

  async function call<T>(
    id: number,
    { connection }: Target,
    work: (provider: Provider, signal: AbortSignal) => Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    if (!Object.hasOwn(providers, connection.provider)) {
      const known = Object.keys(providers).join(', ');
      const message = `"${connection.provider}" is not a provider that Locum knows. It knows ${known}.`;
      return { ok: false, action: 'stop', message };
    }
    const controller = new AbortController();
    running.set(id, controller);
    try {
      return await work(providers[connection.provider]!, controller.signal);
    } catch (error) {
      return { ok: false, action: 'retry', message: messageOf(error) };
    } finally {
      running.delete(id);
    }
  }

  return {
    complete: (id, target, request) =>
      call(id, target, (provider, signal) =>
        provider.complete(request.isBrief ? briefly(target) : target, request, signal),
      ),
    list: (id, target) => call(id, target, (provider, signal) => provider.list(target, signal)),
    abort: (id) => running.get(id)?.abort(),
  };
}
