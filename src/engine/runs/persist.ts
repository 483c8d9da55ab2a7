import type { Failure, Outcome, Reply } from '../../domain/provider';
import type { Gap } from '../../domain/run';
import type { Line } from '../privacy/gate';
import type { Budget } from './budget';
import type { Call } from './calls';
import { laneOf } from './lane';

const MOST_TRIES = 8;
const FIRST_BACKOFF_MS = 200;
const LONGEST_BACKOFF_MS = 60_000;
const LONGEST_RATE_LIMIT_MS = 20 * 60_000;

export type GivenUp = Gap & Pick<Failure, 'unexplained'>;

export interface Errand {
  call: Call;
  line: Line;
  rank: number;
  budget: Budget;
  signal: AbortSignal;
  onReply(reply: Reply): void;
}

/** Settles as the work does, or rejects as soon as the signal aborts. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  if (!aborts.has(signal)) {
    const waiting = new Set<(reason: unknown) => void>();
    signal.addEventListener('abort', () => waiting.forEach((reject) => reject(signal.reason)));
    aborts.set(signal, waiting);
  }
  const waiting = aborts.get(signal)!;
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    if (signal.aborted) reject(signal.reason);
    work.then(resolve, reject).finally(() => waiting.delete(reject));
  });
}
// A listener for each of thousands of queued calls would take quadratic time.
const aborts = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

function backoff(tries: number, asked = 0): Promise<void> {
  const own = FIRST_BACKOFF_MS * 2 ** (tries - 1) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, Math.max(own, Math.min(asked, LONGEST_BACKOFF_MS))));
}

/** Makes a call until its reply is recorded, or returns why it was given up. It throws if the whole run must stop. */
export async function persist({
  call,
  line,
  rank,
  budget,
  signal,
  onReply,
}: Errand): Promise<GivenUp | undefined> {
  const lane = laneOf(call.model);
  const stop = (message: string): Error => new Error(`${call.model.label}: ${message}`);
  let seconds = 0;
  let rejections = 0;
  const timed = async (): Promise<Outcome> => {
    signal.throwIfAborted();
    const startedAt = performance.now();
    const outcome = await line.send(call.request, signal);
    seconds = (performance.now() - startedAt) / 1000;
    return outcome;
  };

  for (let tries = 0; ;) {
    const sent = lane.send(call.model, rank, () => budget.spend(call, timed));
    const outcome = await unlessAborted(sent, signal);
    if (outcome.ok) {
      const rejection = call.receive(outcome.value, seconds);
      onReply(outcome.value);
      if (!rejection) return undefined;
      const { tries: most = MOST_TRIES, ...gap } = rejection;
      if (++rejections >= most || ++tries === MOST_TRIES) return gap;
    } else if (outcome.unexplained) return { reason: outcome.message, unexplained: true };
    else if (outcome.action === 'stop') throw stop(outcome.message);
    else if (outcome.action === 'skip') return { reason: outcome.message };
    else if (outcome.action === 'wait') {
      if (Date.now() - (lane.limitedSince ?? Date.now()) < LONGEST_RATE_LIMIT_MS) continue;
      lane.limitedSince = undefined;
      throw stop(`nothing has got past its rate limit for 20 minutes. ${outcome.message}`);
    } else if (++tries < MOST_TRIES) await unlessAborted(backoff(tries, outcome.waitMs), signal);
    else {
      // If the server is down, every other case would fail as well.
      const check = outcome.unreachable ? await line.list(signal) : undefined;
      if (check && !check.ok && check.unreachable) throw stop(outcome.message);
      return { reason: `Failed ${MOST_TRIES} times. ${outcome.message}` };
    }
  }
}
