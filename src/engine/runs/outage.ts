import type { Failure, Outcome } from '../../domain/provider';
import { duration } from '../../domain/words';
import { sleep } from './abort';
import { LONGEST_CLOSING_MS } from './rate-limiter';

export const PATIENCE_MS = 3600_000;
/** For a server that has never answered, whose address is more likely wrong. */
const SHORT_PATIENCE_MS = 15_000;
const [FIRST_GAP_MS, LONGEST_GAP_MS] = [500, 10_000];
/** Failures in a row, or time without a reply, after which the server is asked whether it is there at all. */
const [SUSPICIOUS_FAILURES, SUSPICIOUS_MS] = [8, 10 * 60_000];

export const isPassing = (outcome: Outcome): boolean =>
  !outcome.ok &&
  (outcome.action === 'wait' || (outcome.action === 'retry' && (outcome.isLost || !outcome.usage)));

/** From a model's first failure until its next reply. All times are monotonic. */
interface Spell {
  since: number;
  failure: Failure;
  failures: number;
  isConfirmed: boolean;
}

/** Tells a model that is down from a case that fails. While it is down, calls wait here, and go out one by one. */
export class Outage {
  lastReplyAt = -Infinity;
  private spell?: Spell;
  private hold?: { since: number; until: number; failure: Failure };
  private checking?: Promise<void>;
  private waiting: { go(): void; closing: AbortSignal }[] = [];
  private gap = FIRST_GAP_MS;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    /** Sends a request that any working model answers. */
    private readonly greet: () => Promise<Outcome>,
    private readonly giveUp: (cause: string) => void,
    private readonly patienceMs = PATIENCE_MS,
  ) {}

  /** Since when, and why, calls have to wait. */
  get current(): { since: number; failure: Failure } | undefined {
    if (this.spell?.isConfirmed) return this.spell;
    return this.heldMs > 0 ? this.hold : undefined;
  }

  get isDown(): boolean {
    return this.spell?.isConfirmed ?? false;
  }

  private get heldMs(): number {
    return Math.max(0, (this.hold?.until ?? 0) - performance.now());
  }

  /** Resolves when this call may try: once the outage is over, or to find out whether it is. */
  turn(closing: AbortSignal): Promise<void> {
    return new Promise((go) => {
      this.waiting.push({ go, closing });
      this.schedule();
    });
  }

  noteReply(): void {
    this.lastReplyAt = performance.now();
    this.spell = undefined;
    this.gap = FIRST_GAP_MS;
    if (!this.current) this.release();
  }

  async noteFailure(failure: Failure, sentAt: number): Promise<void> {
    const now = performance.now();
    const since = Math.max(sentAt, this.lastReplyAt);
    const spell = (this.spell ??= { since, failure, failures: 0, isConfirmed: false });
    const { waitMs = 0, message } = (spell.failure = failure);
    if (waitMs > this.patienceMs)
      return this.giveUp(`It asks for a wait of ${duration(waitMs / 1000)}. ${message}`);
    if ((waitMs > LONGEST_CLOSING_MS || spell.isConfirmed) && waitMs > this.heldMs)
      this.hold = { since: spell.since, until: now + waitMs, failure };
    if (failure.action === 'wait') spell.isConfirmed ||= now - spell.since > LONGEST_CLOSING_MS;
    else if (++spell.failures % SUSPICIOUS_FAILURES === 0 || now - sentAt > SUSPICIOUS_MS) await this.check();
  }

  /** Finds out whether the model is down. */
  check(): Promise<void> {
    const { spell } = this;
    return (this.checking ??= sleep(this.heldMs)
      .then(this.greet)
      .then((outcome) => {
        if (!isPassing(outcome)) this.noteReply();
        else if (spell && spell === this.spell) spell.isConfirmed = true;
      })
      .finally(() => (this.checking = undefined)));
  }

  /** Lets every waiting call go. */
  release(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const { go } of this.waiting.splice(0)) go();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => this.tick(), this.heldMs || this.gap);
  }

  private tick(): void {
    this.timer = undefined;
    if (this.heldMs > 0) return this.schedule();
    if (!this.spell?.isConfirmed) return this.release();
    const { since, failure } = this.spell;
    const isKnown = this.lastReplyAt > -Infinity || failure.action === 'wait' || failure.isOutage;
    const waited = performance.now() - since;
    if (!isKnown && waited > SHORT_PATIENCE_MS) return this.giveUp(failure.message);
    if (waited > this.patienceMs)
      return this.giveUp(`Nothing has got through for ${duration(waited / 1000)}. ${failure.message}`);
    this.gap = Math.min(LONGEST_GAP_MS, this.gap * 2);
    this.waiting = this.waiting.filter(({ closing }) => !closing.aborted);
    this.waiting.shift()?.go();
    this.schedule();
  }
}
