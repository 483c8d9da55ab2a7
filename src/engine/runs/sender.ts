import type { Model } from '../../domain/model';
import type { ChatRequest, Outcome } from '../../domain/provider';
import type { ModelChannel } from '../privacy/gate';
import { unlessAborted } from './abort';
import type { Budget } from './budget';

/** A reply is overdue after this many times the slowest so far. With none so far, the second time holds. */
const OVERDUE = { times: 5, leastMs: 20_000, unknownMs: 120_000 };
const DROPPED = { ok: false, action: 'retry', message: 'The call was cancelled.', isLost: true } as const;

export interface Sent {
  outcome: Outcome;
  /** By the monotonic clock. */
  sentAt: number;
  seconds: number;
}

/** One model's calls in flight, within the budget. */
export class Sender {
  private readonly calls = new Set<AbortController>();
  private slowestMs = 0;
  private quietSince = 0;

  constructor(
    private readonly model: Model,
    private readonly channel: ModelChannel,
    private readonly budget: Budget,
  ) {}

  get inFlight(): number {
    return this.calls.size;
  }

  /** When the model was last heard from, if that is unusually long ago. */
  get silentSince(): number | undefined {
    // A model on this device is slow by nature, and has a watchdog of its own.
    if (!this.model.connection.url) return undefined;
    return this.calls.size > 0 && performance.now() - this.quietSince > this.overdueMs
      ? this.quietSince
      : undefined;
  }

  drop(): void {
    for (const call of this.calls) call.abort();
  }

  /** A call that has left is paid for, so `closing` lets it finish, unless it is overdue or runs on this device. */
  async send(request: ChatRequest, closing: AbortSignal): Promise<Sent> {
    let sentAt: number | undefined;
    const call = new AbortController();
    const paid = this.budget.spend({ model: this.model, request }, () => {
      closing.throwIfAborted();
      sentAt = performance.now();
      return this.watch(call, this.channel.send(request, call.signal));
    });
    const outcome = await unlessAborted(paid, closing).catch((reason) => {
      if (sentAt === undefined) throw reason;
      const timer = setTimeout(() => call.abort(), sentAt + this.graceMs - performance.now());
      return paid.finally(() => clearTimeout(timer));
    });
    const ms = performance.now() - sentAt!;
    if (outcome.ok) this.slowestMs = Math.max(this.slowestMs, ms, 1);
    return { outcome, sentAt: sentAt!, seconds: ms / 1000 };
  }

  private get overdueMs(): number {
    return Math.max(OVERDUE.leastMs, OVERDUE.times * this.slowestMs);
  }

  private get graceMs(): number {
    if (!this.model.connection.url) return 0;
    return this.slowestMs ? this.overdueMs : OVERDUE.unknownMs;
  }

  private async watch(call: AbortController, sending: Promise<Outcome>): Promise<Outcome> {
    if (this.calls.size === 0) this.quietSince = performance.now();
    this.calls.add(call);
    try {
      const outcome = await unlessAborted(sending, call.signal);
      if (outcome.ok || !outcome.unreachable) this.quietSince = performance.now();
      return outcome;
    } catch (error) {
      if (call.signal.aborted) return { ...DROPPED };
      throw error;
    } finally {
      this.calls.delete(call);
    }
  }
}
