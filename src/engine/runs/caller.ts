import type { Model } from '../../domain/model';
import { type Failure, GREETING, type Reply } from '../../domain/provider';
import type { Gap, Wait } from '../../domain/run';
import type { ModelChannel } from '../privacy/gate';
import { sleep, unlessAborted } from './abort';
import type { Budget } from './budget';
import type { Call } from './calls';
import { CircuitBreaker } from './circuit-breaker';
import { rateLimiterOf } from './rate-limiter';
import { isPassing, Outage, PATIENCE_MS } from './outage';
import { Sender, type Sent } from './sender';

const MOST_TRIES = 8;
/** For a response that was billed and held no reply. */
const MOST_BILLED_TRIES = 3;
const FIRST_BACKOFF_MS = 200;

export interface Errand {
  call: Call;
  /** Lower ones go first. */
  rank: number;
  /** Once it aborts, nothing more is sent. A call that is in flight is still recorded. */
  closing: AbortSignal;
  /** The attempt has changed. */
  onRecord?(reply?: Reply): void;
}

export interface CallerOptions {
  budget: Budget;
  /** Calls at once, to leave room at a destination that another model needs. */
  share?: number;
  /** How long an outage is waited out, if not for an hour. */
  patienceMs?: number;
  /** The model cannot go on until the user acts. The `closing` of each errand must abort. */
  onStuck(cause: string): void;
}

const backoff = (tries: number, asked = 0): Promise<void> =>
  sleep(Math.max(asked, FIRST_BACKOFF_MS * 2 ** (tries - 1) * (0.5 + Math.random() / 2)));

/** Makes the calls to one model, through faults, rate limits and outages. */
export class Caller {
  private readonly breaker = new CircuitBreaker();
  private readonly sender: Sender;
  private readonly outage: Outage;
  private readonly queue: { go(): void; closing: AbortSignal }[] = [];
  private readonly ended = new AbortController();
  private admitted = 0;
  private isStuck = false;

  constructor(
    private readonly model: Model,
    channel: ModelChannel,
    private readonly options: CallerOptions,
  ) {
    this.sender = new Sender(model, channel, options.budget);
    this.outage = new Outage(
      () =>
        this.sender.send({ ...GREETING, isBrief: true }, this.ended.signal).then(({ outcome }) => outcome),
      (cause) => this.stop(cause),
      options.patienceMs,
    );
  }

  get inFlight(): number {
    return this.sender.inFlight;
  }

  /** What the model is being waited for, if anything. */
  get wait(): Wait | undefined {
    const { current } = this.outage;
    const since = current?.since ?? this.sender.silentSince;
    if (since === undefined) return undefined;
    const cause = current?.failure.message;
    return { model: this.model.label, since: Date.now() - (performance.now() - since), cause };
  }

  /** Ends the calls in flight, and all waiting. */
  drop(): void {
    this.ended.abort();
    this.sender.drop();
    this.outage.release();
  }

  /** Makes a call until its reply is recorded in the attempt, or why it was given up. It throws once closing. */
  async callWithRetry(errand: Errand): Promise<void> {
    const gap = await this.tryUntilSettled(errand);
    if (!gap) return;
    const { attempt, key } = errand.call;
    attempt.gaps = { ...attempt.gaps, [key]: { reason: gap.reason, reply: gap.reply } };
    errand.onRecord?.();
  }

  private async tryUntilSettled(errand: Errand): Promise<Gap | undefined> {
    const { call, closing, onRecord } = errand;
    let replies = 0;
    let faults: number[] = [];
    for (;;) {
      const { outcome, sentAt, seconds } = await this.inTurn(errand);
      if (!outcome.ok && outcome.usage) {
        call.bill(outcome.usage);
        onRecord?.();
      }
      if (!outcome.ok && isPassing(outcome)) {
        closing.throwIfAborted();
        await unlessAborted(this.outage.noteFailure(outcome, sentAt), closing);
        if (outcome.action === 'wait') continue;
        const isLast = faults.push(sentAt) >= MOST_TRIES || performance.now() - faults[0]! > PATIENCE_MS;
        if (isLast && this.outage.lastReplyAt < faults.at(-2)!)
          await unlessAborted(this.outage.check(), closing);
        if (this.outage.isDown) faults = [];
        else if (!isLast) await unlessAborted(backoff(faults.length, outcome.waitMs), closing);
        else return this.useless(call, { reason: `Failed ${faults.length} times. ${outcome.message}` }, 1);
        continue;
      }
      this.outage.noteReply();
      if (!outcome.ok && outcome.action === 'stop' && !outcome.unexplained) {
        this.stop(outcome.message);
        throw closing.reason;
      }
      if (!outcome.ok && outcome.action !== 'retry') return this.turnedDown(call, outcome);

      const rejection = outcome.ok
        ? call.receive(outcome.value, seconds)
        : { reason: outcome.message, tries: MOST_BILLED_TRIES };
      onRecord?.(outcome.ok ? outcome.value : undefined);
      if (!rejection) {
        this.breaker.noteUsable();
        return void this.letIn();
      }
      this.useless(call, rejection, ++replies);
      if (replies >= (rejection.tries ?? MOST_TRIES) || this.isStuck) return rejection;
    }
  }

  private stop(cause: string): void {
    this.isStuck = true;
    this.options.onStuck(`${this.model.label}: ${cause}`);
  }

  private useless({ attempt }: Call, gap: Gap, tries: number): Gap {
    if (this.breaker.noteUseless(attempt, tries))
      this.stop(`Almost none of its latest replies could be used, so it is asked no more. ${gap.reason}`);
    return gap;
  }

  private turnedDown(call: Call, { message, unexplained, isLost }: Failure): Gap {
    if (isLost) return this.useless(call, { reason: message }, 1);
    if (this.breaker.noteTurnedDown(call.attempt, !unexplained))
      this.stop(`It has failed on every case so far. ${message}`);
    return { reason: message };
  }

  /** Waits out any outage, then for a place among the model's calls, then for one in its rate limiter. */
  private async inTurn({ call, rank, closing }: Errand): Promise<Sent> {
    for (;;) {
      closing.throwIfAborted();
      const isScout = this.outage.current !== undefined;
      if (isScout) await unlessAborted(this.outage.turn(closing), closing);
      await this.admit(closing);
      let sending: Promise<Sent> | undefined;
      const turn = rateLimiterOf(this.model).send(this.model, rank, async () => {
        if (closing.aborted || (this.outage.current && !isScout)) return undefined;
        const { outcome } = await (sending = this.sender.send(call.request, closing));
        // What one model meets in its outage must not slow the others on its rate limiter.
        return isScout && !outcome.ok ? undefined : outcome;
      });
      await unlessAborted(turn, closing).catch(() => undefined);
      this.admitted--;
      this.letIn();
      if (sending) return sending;
    }
  }

  private admit(closing: AbortSignal): Promise<void> {
    const admitted = new Promise<void>((go) => this.queue.push({ go, closing }));
    this.letIn();
    return unlessAborted(admitted, closing);
  }

  private letIn(): void {
    const most = Math.min(this.options.share ?? Infinity, this.breaker.mostAtOnce);
    while (this.admitted < most && this.queue.length > 0) {
      const { go, closing } = this.queue.shift()!;
      if (!closing.aborted) this.admitted++;
      go();
    }
  }
}
