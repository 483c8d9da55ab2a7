import TinyQueue from 'tinyqueue';
import { destinationOf, type Model } from '../../domain/model';
import type { Outcome } from '../../domain/provider';

interface Waiter {
  rank: number;
  arrival: number;
  start(): void;
}

/** How many calls a destination starts with, the most it gets, and the fewest that slowness brings it to. */
interface Widths {
  first: number;
  most: number;
  least: number;
  share: number;
  /** Whether a reply of this many seconds shows that calls are queueing at the server. */
  isSlow(seconds: number, fastest: number): boolean;
}

const ONE_AT_A_TIME: Widths = { first: 1, most: 1, least: 1, share: 1, isSlow: () => false };
// Browsers open six connections for HTTP/1.1; a few more calls in line keep them busy. llama.cpp has four slots.
const PLAIN_HTTP: Widths = { first: 4, most: 24, least: 4, share: 3, isSlow: (seconds) => seconds > 2 };
const HTTPS: Widths = {
  first: 64,
  most: 256,
  least: 4,
  share: 128,
  isSlow: (seconds, fastest) => seconds > 30 && seconds > 4 * fastest,
};

/** A longer wait is one model's outage, and the others at its destination go on. */
export const LONGEST_CLOSING_MS = 30_000;

/**
 * The calls to one destination, lowest rank first. Browsers are seldom shown rate-limit headers, so like TCP it
 * widens while calls succeed and narrows when they are refused.
 */
export class RateLimiter {
  width: number;
  private readonly waiting = new TinyQueue<Waiter>([], (a, b) => a.rank - b.rank || a.arrival - b.arrival);
  private readonly fastest = new Map<string, number>();
  private inFlight = 0;
  private arrivals = 0;
  private narrowings = 0;
  private blindWait = 0;
  private closedUntil = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly widths: Widths) {
    this.width = widths.first;
  }

  /** A narrow rate limiter leads to a server that caches a prompt per slot, so a case should keep to one slot. */
  get isNarrow(): boolean {
    return this.width <= PLAIN_HTTP.least;
  }

  get isLimited(): boolean {
    return this.closedUntil > performance.now() + 1000;
  }

  /** The most calls at once for all but one of several candidates together. */
  get share(): number {
    return this.widths.share;
  }

  /** Makes the call in its turn, and learns from any outcome that it returns. */
  async send<T extends Outcome | undefined>(model: Model, rank: number, call: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.waiting.push({ rank, arrival: this.arrivals++, start });
      this.schedule();
    });
    const [narrowings, startedAt] = [this.narrowings, performance.now()];
    try {
      const outcome = await call();
      if (outcome?.ok) this.widen(model, (performance.now() - startedAt) / 1000);
      else if (outcome?.action === 'wait') this.backOff(outcome.waitMs, narrowings === this.narrowings);
      return outcome;
    } finally {
      this.inFlight--;
      this.schedule();
    }
  }

  private widen({ id }: Model, seconds: number): void {
    const { most, least, isSlow } = this.widths;
    const fastest = Math.min(seconds, this.fastest.get(id) ?? seconds);
    this.fastest.set(id, fastest);
    this.blindWait = 0;
    if (isSlow(seconds, fastest) && this.width >= least) this.width = Math.max(least, this.width - 1);
    else if (this.waiting.length > 0 || this.isNarrow) {
      this.width = Math.min(most, this.width + (this.narrowings ? Math.max(0.1, 1 / this.width) : 1));
    }
  }

  private backOff(waitMs: number | undefined, isNews: boolean): void {
    // Calls that left before the last narrowing say nothing about the present width.
    if (isNews) {
      this.narrowings++;
      this.width = Math.max(1, Math.min(this.width, this.inFlight * 2) * 0.85);
      this.blindWait = Math.min(LONGEST_CLOSING_MS, this.blindWait * 2 || 250);
    }
    const wait = waitMs && waitMs <= LONGEST_CLOSING_MS ? waitMs : this.blindWait;
    this.closedUntil = Math.max(this.closedUntil, performance.now() + wait);
  }

  // Waiting a turn of the event loop lets a finished call's follow-up claim its place.
  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.closedUntil > performance.now()) return this.schedule();
      while (this.inFlight < Math.floor(this.width) && this.waiting.length > 0) {
        this.inFlight++;
        this.waiting.pop()!.start();
      }
    }, this.closedUntil - performance.now());
  }
}

const limiters = new Map<string | undefined, RateLimiter>();

export function rateLimiterOf({ connection }: Model): RateLimiter {
  const origin = destinationOf(connection);
  if (!limiters.has(origin)) {
    // Ollama answers one request at a time unless it is set up otherwise.
    const isSerial = !origin || connection.provider === 'ollama';
    limiters.set(
      origin,
      new RateLimiter(isSerial ? ONE_AT_A_TIME : origin.startsWith('https') ? HTTPS : PLAIN_HTTP),
    );
  }
  return limiters.get(origin)!;
}
