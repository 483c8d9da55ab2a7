import type { Failure, Target } from '../../domain/provider';
import type { Call } from './send';

export async function whyUnreachable(
  _target: Target,
  call: Call,
  heard: boolean,
  signal: AbortSignal,
): Promise<Failure> {
  signal.throwIfAborted();
  const { origin } = new URL(call.url);
  const message = heard
    ? `The connection to ${origin} was lost.`
    : `Nothing answers at ${origin}. Check that the server is running, and that the address is right.`;
  return { action: 'retry', message };
}
